package dev.colonnade.scheduler.worker;

/** Numbered tasks that may run at the same time. */
@FunctionalInterface
public interface Job {
    /** Runs one task, and never throws. Worker 0 is the calling thread. Each worker gets its tasks in rising order. */
    void run(int worker, int task);
}
