package dev.colonnade.scheduler.inspect;

import dev.colonnade.core.system.SystemBinding;
import dev.colonnade.scheduler.Report;
import dev.colonnade.scheduler.system.Meter;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Times one system's tasks on each thread, and hands its runs to the tracer if there is one. */
final class SystemMeter implements Meter {
    /** One thread's share of a run. */
    private static final class Share {
        long firstStarted;
        long started;
        long ended;
        long busy;
        int tasks;
        TraceEvents.@Nullable SystemRun event;
    }

    final Durations durations = new Durations();

    /** Set for the frames that are recorded. */
    @Nullable
    Tracer tracer;

    private final String name;
    private final Share[] shares;
    private final Timeline timeline;

    SystemMeter(String name, int threads, Timeline timeline) {
        this.timeline = timeline;
        this.name = name;
        this.shares = Stream.generate(Share::new).limit(threads).toArray(Share[]::new);
    }

    @Override
    public void runStarting() {
        if (tracer != null) {
            tracer.writes.recordOutside();
        }
    }

    @Override
    public void taskStarting(int worker) {
        Share share = shares[worker];
        if (share.tasks++ == 0 && tracer != null) {
            share.event = tracer.systemStarting(name);
        }
        share.started = System.nanoTime();
        if (share.tasks == 1) {
            share.firstStarted = share.started;
        }
    }

    @Override
    public void taskEnded(int worker) {
        Share share = shares[worker];
        share.ended = System.nanoTime();
        share.busy += share.ended - share.started;
        if (share.event != null) {
            share.event.end();
        }
    }

    @Override
    public void runEnded(SystemBinding system, boolean failed) {
        long busy = 0;
        for (int thread = 0; thread < shares.length; thread++) {
            Share share = shares[thread];
            if (share.tasks > 0) {
                timeline.add(name, thread, share.firstStarted, share.ended, share.busy);
            }
            if (share.event != null) {
                share.event.finish(share.busy, share.tasks, failed);
            }
            busy += share.busy;
            share.busy = 0;
            share.tasks = 0;
            share.event = null;
        }
        durations.add(busy);
        if (tracer != null) {
            tracer.writes.recordBy(system, name);
        }
    }

    @Override
    public boolean needsOwnSweep() {
        // A row keeps only its last writer's tick and value.
        return tracer != null && tracer.writes.isRecording();
    }

    /** Sums up durations. */
    static final class Durations {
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
}
