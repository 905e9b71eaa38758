package dev.colonnade.scheduler.inspect;

import dev.colonnade.scheduler.Report;

/** Sums up durations. */
final class Durations {
    private record Summary(long count, long lastNanos, long meanNanos, long maxNanos) implements Report.Timing {}

    static final Report.Timing NONE = new Durations().summary();

    private long count;
    private long last;
    private long total;
    private long max;

    void add(long nanos) {
        count++;
        last = nanos;
        total += nanos;
        max = Math.max(max, nanos);
    }

    Report.Timing summary() {
        return new Summary(count, last, total / Math.max(count, 1), max);
    }
}
