package dev.colonnade.scheduler.kernel;

/**
 * Chooses, chunk by chunk, between a scalar kernel and its lambda. The kernel is quicker in a cold JVM and at lookups,
 * and the lambda where it can skip most of its work, so both are timed now and then. The choice never shows in a result,
 * which is why threads may update the figures without a lock.
 */
final class Race {
    /** How many chunks lie between two that the loser gets: at first, while the JIT may still speed it up, and later. */
    private static final int EARLY_INTERVAL = 16;

    private static final int LATE_INTERVAL = 512;
    private static final int EARLY_TRIALS = 512;

    /** Lets a best time fade, so that a change in the data can change the winner. */
    private static final double FADING = 1.05;

    private double kernelNanos = Double.MAX_VALUE;
    private double lambdaNanos = Double.MAX_VALUE;
    private int untilTrial = EARLY_INTERVAL;
    private int trials;

    /** How one chunk is to run. */
    enum Turn {
        KERNEL,
        LAMBDA,
        TIMED_KERNEL,
        TIMED_LAMBDA
    }

    Turn next() {
        int left = --untilTrial;
        if (left > 1) {
            return lambdaLeads() ? Turn.LAMBDA : Turn.KERNEL;
        }
        if (left == 1) {
            return Turn.TIMED_KERNEL;
        }
        trials = Math.min(trials + 1, EARLY_TRIALS);
        untilTrial = trials < EARLY_TRIALS ? EARLY_INTERVAL : LATE_INTERVAL;
        return Turn.TIMED_LAMBDA;
    }

    void record(Turn turn, long nanos, int rows) {
        double perRow = (double) nanos / rows;
        if (turn == Turn.TIMED_KERNEL) {
            kernelNanos = Math.min(kernelNanos * FADING, perRow);
        } else {
            lambdaNanos = Math.min(lambdaNanos * FADING, perRow);
        }
    }

    boolean lambdaLeads() {
        return lambdaNanos < kernelNanos;
    }
}
