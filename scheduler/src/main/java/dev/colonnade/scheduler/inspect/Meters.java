package dev.colonnade.scheduler.inspect;

import dev.colonnade.scheduler.Report;
import dev.colonnade.scheduler.inspect.SystemMeter.Durations;
import dev.colonnade.scheduler.run.FrameLoop;
import dev.colonnade.scheduler.system.Definition;
import dev.colonnade.scheduler.system.Meter;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Puts meters on a schedule's systems for the frames that somebody watches, and keeps what they measured. */
final class Meters {
    final Durations frames = new Durations();
    final Timeline timeline = new Timeline();
    private final FrameLoop loop;
    private final Map<Definition, SystemMeter> bySystem = new WeakHashMap<>();
    private boolean on;
    private long frameStarted;

    Meters(FrameLoop loop) {
        this.loop = loop;
    }

    void frameStarting(boolean watched, @Nullable Tracer tracer) {
        if (watched || on) {
            on = watched;
            for (Definition system : loop.registry.definitions()) {
                if (system.live != null) {
                    system.live.meter = watched ? meter(system, tracer) : Meter.NONE;
                }
            }
            frameStarted = System.nanoTime();
            if (watched) {
                timeline.restart(frameStarted);
            }
        }
    }

    void frameEnded() {
        if (on) {
            frames.add(System.nanoTime() - frameStarted);
        }
    }

    Report.Timing timingOf(Definition system) {
        SystemMeter meter = bySystem.get(system);
        return meter == null ? Durations.NONE : meter.durations.summary();
    }

    private SystemMeter meter(Definition system, @Nullable Tracer tracer) {
        SystemMeter meter = bySystem.get(system);
        if (meter == null) {
            meter = new SystemMeter(system.name, loop.settings.workerThreads().size(), timeline);
            bySystem.put(system, meter);
        }
        meter.tracer = tracer;
        return meter;
    }
}
