package dev.colonnade.scheduler.facade;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.World;
import dev.colonnade.core.system.WorldInternals;
import dev.colonnade.scheduler.Schedule;
import dev.colonnade.scheduler.Simd;
import dev.colonnade.scheduler.WorkerPool;
import dev.colonnade.scheduler.run.FrameLoop;
import dev.colonnade.scheduler.run.Settings;
import dev.colonnade.scheduler.worker.SharedWorkers;
import dev.colonnade.scheduler.worker.WorkerThreads;
import java.util.Objects;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/** Collects a schedule's settings. */
public final class ScheduleBuilder implements Schedule.Builder {
    private final World world;
    private int threads = Math.min(Runtime.getRuntime().availableProcessors(), WorkerThreads.MAX_THREADS);
    private ThreadFactory threadFactory = WorkerThreads.daemons();
    private @Nullable SharedWorkers shared;
    private double fixedStep = 1.0 / 60;
    private int maxStepsPerFrame = 8;
    private Simd simd = Simd.AUTO;
    private boolean fusion = true;

    public ScheduleBuilder(World world) {
        this.world = Objects.requireNonNull(world, "world");
    }

    @Override
    public Schedule.Builder threads(int count) {
        WorkerThreads.checkSize(count);
        threads = count;
        return this;
    }

    @Override
    public Schedule.Builder threadFactory(ThreadFactory factory) {
        threadFactory = Objects.requireNonNull(factory, "factory");
        return this;
    }

    @Override
    public Schedule.Builder workers(WorkerPool pool) {
        shared = (SharedWorkers) Objects.requireNonNull(pool, "pool");
        return this;
    }

    @Override
    public Schedule.Builder fixedStep(double seconds) {
        if (!(seconds > 0) || Double.isInfinite(seconds)) {
            throw CoreError.INVALID_ARGUMENT.because(
                    "The fixed step is " + seconds + " s.", "Give a finite, positive time, such as 1.0 / 60.");
        }
        fixedStep = seconds;
        return this;
    }

    @Override
    public Schedule.Builder maxStepsPerFrame(int steps) {
        if (steps < 1) {
            throw CoreError.INVALID_ARGUMENT.because("The cap is " + steps + " steps per frame.", "Give 1 or more.");
        }
        maxStepsPerFrame = steps;
        return this;
    }

    @Override
    public Schedule.Builder simd(Simd choice) {
        simd = Objects.requireNonNull(choice, "choice");
        return this;
    }

    @Override
    public Schedule.Builder fusion(boolean fuse) {
        fusion = fuse;
        return this;
    }

    @Override
    public Schedule build() {
        // A closed world is refused before any thread is started.
        WorldInternals.of(world).checkReachable();
        SharedWorkers pool = shared != null ? shared : new SharedWorkers(threads, threadFactory);
        return new ScheduleFacade(
                new FrameLoop(world, new Settings(fixedStep, maxStepsPerFrame, pool, shared == null, simd, fusion)));
    }
}
