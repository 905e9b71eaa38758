package dev.colonnade.scheduler.worker;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/** Races over the hand-off of a job. An outcome that is not listed fails. */
public final class WorkerThreadsStress {
    /** Shared by every sample, since a thread takes far longer to start than a job to run. */
    private static final WorkerThreads THREADS = new WorkerThreads(2, WorkerThreads.daemons());

    private WorkerThreadsStress() {}

    @JCStressTest
    @State
    @Outcome(id = "14, 0", expect = ACCEPTABLE, desc = "The caller ran both tasks.")
    @Outcome(id = "14, [12]", expect = ACCEPTABLE, desc = "The helper saw the input, and the caller saw its output.")
    public static class PlainWritesCrossTheHandOffBothWays {
        private final int[] outputs = new int[2];
        private final int[] workers = new int[2];
        private int input;

        @Actor
        public void caller(II_Result result) {
            input = 7;
            THREADS.run(this::task, 2);
            result.r1 = outputs[0] + outputs[1];
            result.r2 = workers[0] + workers[1];
        }

        private void task(int worker, int task) {
            spinUpTo(16);
            outputs[task] += input;
            workers[task] = worker;
        }
    }

    @JCStressTest
    @State
    @Outcome(id = "1, 1", expect = ACCEPTABLE, desc = "Each thread ran one task, and neither slept through its call.")
    public static class NoWakeUpIsLost {
        /** Twice what a thread spins before it parks, so that calls arrive before, while and after it does. */
        private static final int PAUSE = 4096;

        /** Seconds' worth of yields, after which the caller takes both tasks and the sample fails. */
        private static final int PATIENCE = 5_000_000;

        private final AtomicInteger arrived = new AtomicInteger();
        private final int[] tasksByWorker = new int[2];

        @Actor
        public void caller(II_Result result) {
            spinUpTo(PAUSE);
            THREADS.run((worker, _) -> meet(worker), 2);
            result.r1 = tasksByWorker[0];
            result.r2 = tasksByWorker[1];
        }

        /** Waits for the other task, so that the caller cannot cover for a helper that sleeps on. */
        @SuppressWarnings("ThreadPriorityCheck") // The helper may need this core, and parking could use up a wake-up.
        private void meet(int worker) {
            arrived.incrementAndGet();
            for (int i = 0; i < PATIENCE && arrived.get() < 2; i++) {
                Thread.yield();
            }
            if (worker > 0) {
                spinUpTo(PAUSE);
            }
            tasksByWorker[worker]++;
        }
    }

    @JCStressTest
    @State
    @Outcome(id = "111, 111", expect = ACCEPTABLE, desc = "Each task of each job ran once.")
    public static class CallersThatShareThreadsKeepTheirOwnTasks {
        @Actor
        public void first(II_Result result) {
            result.r1 = runsOfThreeTasks();
        }

        @Actor
        public void second(II_Result result) {
            result.r2 = runsOfThreeTasks();
        }

        private static int runsOfThreeTasks() {
            int[] runs = new int[3];
            THREADS.run((_, task) -> runs[task]++, runs.length);
            return 100 * runs[0] + 10 * runs[1] + runs[2];
        }
    }

    private static void spinUpTo(int limit) {
        for (int left = ThreadLocalRandom.current().nextInt(limit); left > 0; left--) {
            Thread.onSpinWait();
        }
    }
}
