package dev.colonnade.bench.compare.measure;

import java.lang.management.ManagementFactory;
import java.time.Duration;

/**
 * Warms a workload up until the JIT compiler has nothing left to do. One rule serves every library, and none is
 * sampled cold merely because it has more code to compile than a quick run's fixed warm-up allows.
 */
final class Settling {
    private static final Duration WINDOW = Duration.ofMillis(200);
    /** Compile time is booked when a compilation ends, so a single quiet window may hide a long one. */
    private static final int QUIET_WINDOWS = 2;

    private static final long QUIET_MILLIS = 15;

    private Settling() {}

    static void repeatUntilCompiled(Duration limit, Runnable work) {
        var compiler = ManagementFactory.getCompilationMXBean();
        long deadline = System.nanoTime() + limit.toNanos();
        int quiet = 0;
        while (quiet < QUIET_WINDOWS && System.nanoTime() - deadline < 0) {
            long compiled = compiler.getTotalCompilationTime();
            long end = System.nanoTime() + WINDOW.toNanos();
            do {
                work.run();
            } while (System.nanoTime() - end < 0);
            quiet = compiler.getTotalCompilationTime() - compiled < QUIET_MILLIS ? quiet + 1 : 0;
        }
    }
}
