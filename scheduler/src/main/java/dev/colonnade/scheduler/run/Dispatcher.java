package dev.colonnade.scheduler.run;

import dev.colonnade.scheduler.worker.Crew;
import dev.colonnade.scheduler.worker.Job;

/** Decides whether one group's job is worth waking the workers for. The choice never shows in a result. */
final class Dispatcher {
    private static final long ROWS_ALWAYS_WORTH_IT = 32_768;

    /** Sharing starts above the first time and stops below the second, since a shared job is the quicker one. */
    private static final long SHARE_ABOVE_NANOS = 50_000;

    private static final long KEEP_SHARING_ABOVE_NANOS = 20_000;

    private final Crew crew;
    private boolean share = true;

    Dispatcher(Crew crew) {
        this.crew = crew;
    }

    void run(Job job, int tasks, long rows) {
        if (tasks < 2 || crew.size() == 1) {
            Crew.runAlone(job, tasks);
        } else if (rows >= ROWS_ALWAYS_WORTH_IT) {
            crew.run(job, tasks);
        } else {
            runTimed(job, tasks);
        }
    }

    /** Few rows can still be heavy work, which only the clock can tell. */
    private void runTimed(Job job, int tasks) {
        long start = System.nanoTime();
        if (share) {
            crew.run(job, tasks);
        } else {
            Crew.runAlone(job, tasks);
        }
        share = System.nanoTime() - start > (share ? KEEP_SHARING_ABOVE_NANOS : SHARE_ABOVE_NANOS);
    }
}
