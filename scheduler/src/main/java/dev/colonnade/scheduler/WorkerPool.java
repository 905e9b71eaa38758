package dev.colonnade.scheduler;

import dev.colonnade.scheduler.worker.SharedWorkers;
import dev.colonnade.scheduler.worker.WorkerThreads;
import java.util.concurrent.ThreadFactory;

/**
 * Worker threads that several schedules share. It helps one schedule at a time; another that runs meanwhile, on another
 * thread, works alone and gets the same result. Closing a schedule leaves its pool open.
 */
public sealed interface WorkerPool extends AutoCloseable permits SharedWorkers {
    /** Starts one daemon thread fewer than {@code threads}, since a schedule's calling thread works too. */
    static WorkerPool of(int threads) {
        return new SharedWorkers(threads, WorkerThreads.daemons());
    }

    /** Starts one thread fewer than {@code threads}, from a factory. */
    static WorkerPool of(int threads, ThreadFactory factory) {
        return new SharedWorkers(threads, factory);
    }

    /** Stops the threads. Schedules that still use the pool go on alone. */
    @Override
    void close();
}
