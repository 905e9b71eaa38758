package dev.colonnade.scheduler.inspect;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Subscription;
import dev.colonnade.core.inspect.WriteFinder;
import dev.colonnade.memory.Varargs;
import dev.colonnade.scheduler.Inspector;
import dev.colonnade.scheduler.Phase;
import dev.colonnade.scheduler.Report;
import dev.colonnade.scheduler.SchedulerError;
import dev.colonnade.scheduler.run.FrameLoop;
import dev.colonnade.scheduler.run.FrameObserver;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Everybody who watches one schedule. Whether a frame is watched is decided once, at its start. */
public final class Inspection implements Inspector, FrameObserver {
    private static final AtomicLong SCHEDULES = new AtomicLong();

    /** The schedule's number in Flight Recorder's events. */
    public final long number = SCHEDULES.incrementAndGet();

    private final FrameLoop loop;
    private final Meters meters;
    private final Reporter reporter;
    private final Requests requests = new Requests();
    private final Beans beans = new Beans(this);
    private final AtomicInteger timers = new AtomicInteger();
    private final List<WriteFinder> traced = new CopyOnWriteArrayList<>();
    private @Nullable Tracer tracer;

    public Inspection(FrameLoop loop) {
        this.loop = loop;
        this.meters = new Meters(loop);
        this.reporter = new Reporter(loop, meters);
    }

    /** Says where reports get their world states from. */
    public void reportStates(Supplier<List<Report.StateEntry>> states) {
        reporter.states = states;
    }

    @Override
    public Report report(Entity... entities) {
        if (loop.internals.isInFrame()) {
            throw SchedulerError.FRAME_RUNNING.because(
                    "report() was called during a frame.", "Use request(), which answers after the next frame.");
        }
        loop.checkUsable();
        return reporter.take(Varargs.copy(entities, "entities"));
    }

    @Override
    public CompletableFuture<Report> request(Entity... entities) {
        return requests.add(Varargs.copy(entities, "entities"));
    }

    @Override
    public Subscription timeSystems() {
        timers.incrementAndGet();
        return once(timers::decrementAndGet);
    }

    @Override
    public Subscription serveOverJmx(String name) {
        return beans.serve(Objects.requireNonNull(name, "name"));
    }

    @Override
    public Subscription traceWrites(Class<?> type) {
        loop.checkUsable();
        List<WriteFinder> finders = WriteFinder.of(loop.internals, type);
        traced.addAll(finders);
        return once(() -> finders.forEach(traced::remove));
    }

    @Override
    public void frameStarting() {
        if (!Recorder.hasStarted() || !Tracer.isWanted()) {
            tracer = null;
        } else {
            tracer = tracer == null ? new Tracer(number, loop.clock, loop.internals) : tracer;
            tracer.frameStarting(traced);
        }
        boolean requested = requests.accept();
        meters.frameStarting(requested || timers.get() > 0 || (tracer != null && tracer.needsMeters()), tracer);
    }

    @Override
    public void playbackStarting() {
        if (tracer != null) {
            tracer.playbackStarting();
        }
    }

    @Override
    public void playbackEnded(Phase phase, int commands) {
        if (tracer != null) {
            tracer.playbackEnded(phase, commands);
        }
    }

    @Override
    public void frameEnded(List<ColonnadeException> failures) {
        meters.frameEnded();
        if (tracer != null) {
            tracer.frameEnded(failures);
        }
        requests.answer(reporter);
    }

    @Override
    public void closed() {
        beans.close();
        requests.close();
    }

    private static Subscription once(Runnable action) {
        AtomicBoolean done = new AtomicBoolean();
        return () -> {
            if (!done.getAndSet(true)) {
                action.run();
            }
        };
    }
}
