package dev.colonnade.scheduler.inspect;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.inspect.WriteFinder;
import dev.colonnade.core.system.WorldInternals;
import dev.colonnade.scheduler.Clock;
import dev.colonnade.scheduler.Phase;
import java.util.List;

/** Turns one schedule's frames into events. It exists only once the {@link Recorder} has started. */
final class Tracer {
    /** An event of each kind, only to ask whether a recording wants that kind. */
    private static final TraceEvents.OfSchedule SYSTEM = new TraceEvents.SystemRun();

    private static final List<TraceEvents.OfSchedule> KINDS = List.of(
            SYSTEM,
            new TraceEvents.WholeFrame(),
            new TraceEvents.CommandPlayback(),
            new TraceEvents.Failure(),
            new TraceEvents.Write());

    final WriteTracer writes;
    private final long schedule;
    private final Clock clock;
    private TraceEvents.WholeFrame frame = new TraceEvents.WholeFrame();
    private TraceEvents.CommandPlayback playback = new TraceEvents.CommandPlayback();
    private long frameNumber;
    private long stepsBefore;

    Tracer(long schedule, Clock clock, WorldInternals internals) {
        this.schedule = schedule;
        this.clock = clock;
        this.writes = new WriteTracer(this, internals);
    }

    static boolean isWanted() {
        for (int i = 0; i < KINDS.size(); i++) {
            if (KINDS.get(i).isEnabled()) {
                return true;
            }
        }
        return false;
    }

    boolean needsMeters() {
        return SYSTEM.isEnabled() || writes.isRecording();
    }

    void frameStarting(List<WriteFinder> traced) {
        frameNumber = clock.frames();
        stepsBefore = clock.steps();
        frame = begin(new TraceEvents.WholeFrame());
        writes.frameStarting(traced);
    }

    /** Comes on the thread that will do the work. */
    TraceEvents.SystemRun systemStarting(String name) {
        var event = new TraceEvents.SystemRun();
        event.system = name;
        event.worker = Thread.currentThread();
        return begin(event);
    }

    void playbackStarting() {
        playback = begin(new TraceEvents.CommandPlayback());
    }

    void playbackEnded(Phase phase, int commands) {
        if (commands > 0) {
            playback.phase = phase.name();
            playback.commands = commands;
            playback.commit();
            writes.recordOutside();
        }
    }

    void frameEnded(List<ColonnadeException> failures) {
        writes.recordOutside();
        failures.forEach(this::recordFailure);
        frame.steps = clock.steps() - stepsBefore;
        frame.commit();
    }

    void recordFailure(ColonnadeException failure) {
        var event = label(new TraceEvents.Failure());
        event.code = failure.code().toString();
        event.detail = failure.detail();
        event.commit();
        // The others of a phase have been attached to its first.
        for (Throwable other : failure.getSuppressed()) {
            if (other instanceof ColonnadeException known) {
                recordFailure(known);
            }
        }
    }

    <E extends TraceEvents.OfSchedule> E label(E event) {
        event.schedule = schedule;
        event.frame = frameNumber;
        return event;
    }

    private <E extends TraceEvents.OfSchedule> E begin(E event) {
        label(event).begin();
        return event;
    }
}
