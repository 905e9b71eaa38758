package dev.colonnade.scheduler.inspect;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.inspect.WriteFinder;
import dev.colonnade.core.system.SystemBinding;
import dev.colonnade.core.system.WorldInternals;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Records the writes to the chosen types: a system's when its run has ended, the others before the next one starts. */
final class WriteTracer {
    private static final TraceEvents.Write WRITE = new TraceEvents.Write();

    private final Tracer tracer;
    private final WorldInternals internals;
    private List<WriteFinder> finders = List.of();

    WriteTracer(Tracer tracer, WorldInternals internals) {
        this.tracer = tracer;
        this.internals = internals;
    }

    boolean isRecording() {
        return !finders.isEmpty() && !internals.isClosed();
    }

    void frameStarting(List<WriteFinder> traced) {
        finders = WRITE.isEnabled()
                ? traced.stream().distinct().filter(this::start).toList()
                : List.of();
        recordOutside();
    }

    void recordOutside() {
        if (isRecording()) {
            finders.forEach(finder -> finder.findOutside(sink(null)));
            WriteFinder.forgetOutside(internals);
        }
    }

    void recordBy(SystemBinding system, String name) {
        if (isRecording()) {
            finders.forEach(finder -> finder.findBy(system, sink(name)));
        }
    }

    /** Ticks that do not fit in the budget are the recording's problem, and not the frame's. */
    private boolean start(WriteFinder finder) {
        try {
            finder.start();
            return true;
        } catch (ColonnadeException e) {
            tracer.recordFailure(e.code().because("Writes are not traced. " + e.detail(), e.hint()));
            return false;
        }
    }

    private WriteFinder.Sink sink(@Nullable String system) {
        return (component, entity, value) -> {
            var event = tracer.label(new TraceEvents.Write());
            event.system = system;
            event.component = component;
            event.entity = entity.toString();
            event.value = value;
            event.commit();
        };
    }
}
