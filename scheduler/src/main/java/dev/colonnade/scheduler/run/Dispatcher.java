package dev.colonnade.scheduler.run;

import dev.colonnade.scheduler.worker.Job;
import dev.colonnade.scheduler.worker.WorkerThreads;

/** Decides whether one group's job is worth waking the workers for. The choice never shows in a result. */
final class Dispatcher {
    private static final long ROWS_ALWAYS_WORTH_IT = 32_768;

    /** Sharing starts above the first time and stops below the second, since a shared job is the quicker one. */
    private static final long SHARE_ABOVE_NANOS = 50_000;

    private static final long KEEP_SHARING_ABOVE_NANOS = 20_000;

    private final WorkerThreads workerThreads;
    private boolean share = true;

    Dispatcher(WorkerThreads workerThreads) {
        this.workerThreads = workerThreads;
    }

    void run(Job job, int tasks, long rows) {
        if (tasks < 2 || workerThreads.size() == 1) {
            WorkerThreads.runAlone(job, tasks);
        } else if (rows >= ROWS_ALWAYS_WORTH_IT) {
            workerThreads.run(job, tasks);
        } else {
            runTimed(job, tasks);
        }
    }

    /** Few rows can still be heavy work, which only the clock can tell. */
    private void runTimed(Job job, int tasks) {
        long start = System.nanoTime();
        if (share) {
            workerThreads.run(job, tasks);
        } else {
            WorkerThreads.runAlone(job, tasks);
        }
        share = System.nanoTime() - start > (share ? KEEP_SHARING_ABOVE_NANOS : SHARE_ABOVE_NANOS);
    }
}
