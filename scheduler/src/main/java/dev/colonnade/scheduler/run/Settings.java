package dev.colonnade.scheduler.run;

import dev.colonnade.scheduler.Simd;
import dev.colonnade.scheduler.worker.SharedWorkers;
import dev.colonnade.scheduler.worker.WorkerThreads;

/** What a schedule was built with. It closes the pool only if it {@code ownsPool}. */
public record Settings(
        double fixedStep, int maxStepsPerFrame, SharedWorkers pool, boolean ownsPool, Simd simd, boolean fusion) {
    public WorkerThreads workerThreads() {
        return pool.workerThreads;
    }
}
