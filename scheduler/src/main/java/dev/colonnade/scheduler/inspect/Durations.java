package dev.colonnade.scheduler.inspect;

import dev.colonnade.scheduler.Report;

/** Sums up durations. */
final class Durations {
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
        return new ReportParts.TimingLine(count, last, total / Math.max(count, 1), max);
    }
}
