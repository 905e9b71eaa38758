package dev.colonnade.scheduler.run;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Subscription;
import dev.colonnade.core.World;
import dev.colonnade.core.system.WorldInternals;
import dev.colonnade.memory.Failures;
import dev.colonnade.scheduler.Phase;
import dev.colonnade.scheduler.SchedulerError;
import dev.colonnade.scheduler.clock.FixedClock;
import dev.colonnade.scheduler.system.RunConditions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The parts of one schedule, and the order in which a frame uses them. */
public final class FrameLoop {
    /** What a frame takes its fixed steps from. */
    private enum Pace {
        REAL_TIME,
        ONE_STEP,
        /** One step, without the rest of a frame. */
        LONE_STEP
    }

    public final World world;
    public final WorldInternals internals;
    public final Settings settings;
    public final FixedClock clock;
    public final SystemRegistry registry;
    public final GroupSwitches groups;
    public final ServiceTable services;
    public final TaskInbox inbox = new TaskInbox();
    public final HookList frameStartHooks = new HookList("A frame-start hook");
    public final HookList stepHooks = new HookList("A callback between two fixed steps");
    public final HookList postUpdateHooks = new HookList("A post-update hook");
    public final HookList loneStepHooks = new HookList("A callback before a fixed step");
    public final HookList stepEndHooks = new HookList("A hook after a fixed step");
    public final Pauses pauses = new Pauses();
    public final PluginEntities pluginEntities = new PluginEntities();
    public FrameObserver observer = new FrameObserver() {};

    private final Phases phases;
    private final RebuildWorkers rebuildWorkers;
    private final List<ColonnadeException> failures = new ArrayList<>();
    private final Subscription section;
    private final Subscription closeWithWorld;
    private int plannedVersion = -1;

    /** What the pauses answered last. */
    private boolean paused;
    /** Whether a step of this frame has ended, and its hooks are still to be called. */
    private boolean stepUnreported;

    /** Guarded by this object, because any thread may close the schedule. */
    private boolean running;

    private boolean closeRequested;
    private volatile boolean closed;
    private volatile boolean closedByWorld;

    public FrameLoop(World world, Settings settings) {
        this.world = world;
        this.internals = WorldInternals.of(world);
        this.settings = settings;
        this.clock = new FixedClock(settings.fixedStep(), settings.maxStepsPerFrame(), internals);
        this.registry = new SystemRegistry(world, internals, settings.simd());
        this.groups = new GroupSwitches(registry, internals);
        this.services = new ServiceTable(internals);
        this.phases = new Phases(world, internals, settings.workerThreads(), groups, services, clock, () -> observer);
        this.rebuildWorkers = new RebuildWorkers(settings.workerThreads());
        this.section = ScheduleSection.add(this);
        this.closeWithWorld = internals.onClose(() -> {
            closedByWorld = true;
            close();
        });
    }

    public static ColonnadeException closed() {
        return SchedulerError.SCHEDULE_CLOSED.because("The schedule is closed.", "Close it after its last use.");
    }

    public void checkUsable() {
        if (closed) {
            throw closedByWorld
                    ? CoreError.CLOSED.because("The schedule's world is closed.", "Close it after its last use.")
                    : closed();
        }
        internals.checkReachable();
    }

    public void advance(double dt) {
        FixedClock.checkDuration("dt", dt);
        frame(dt, Pace.REAL_TIME);
    }

    public void step(int frames) {
        FixedClock.checkDuration("The number of frames", frames);
        for (int i = 0; i < frames; i++) {
            frame(0, Pace.ONE_STEP);
        }
    }

    public void stepFixed(int steps) {
        FixedClock.checkDuration("The number of steps", steps);
        for (int i = 0; i < steps; i++) {
            frame(0, Pace.LONE_STEP);
        }
    }

    public boolean isStepping() {
        return phases.hasFixedSystems() && clock.timeScale() > 0 && !pauses.anyHolds(world);
    }

    /** Returns all of the schedule's conditions, each with the words for what it switches. */
    public Map<RunConditions, String> conditions() {
        Map<RunConditions, String> all = new LinkedHashMap<>();
        registry.definitions()
                .forEach(system -> all.put(system.placement.conditions, "the system '" + system.name + "'"));
        registry.groupSettings.forEach(group -> all.put(group.conditions, "the group '" + group.name + "'"));
        pauses.all.forEach(pause -> all.put(pause, "a pauseWhile condition"));
        return all;
    }

    public void initialize() {
        outsideFrames(registry::initialize);
    }

    public void warmUp() {
        outsideFrames(() -> {
            registry.initialize();
            // The first frame plans again, and finds the planner's code loaded.
            phases.plan(registry.join(), settings.fusion());
            phases.warmUp(registry.join(), clock.fixedStep());
        });
    }

    public void close() {
        synchronized (this) {
            closeRequested = true;
            if (running || closed) {
                return;
            }
            closed = true;
        }
        closeWithWorld.unsubscribe();
        inbox.close();
        observer.closed();
        if (settings.ownsPool()) {
            settings.pool().close();
        }
        List<ColonnadeException> detachFailures = new ArrayList<>();
        registry.close(detachFailures);
        section.unsubscribe();
        Failures.throwFirst(detachFailures);
    }

    /** Returns whether the schedule is open, and neither a frame nor an initialiser is running. */
    public synchronized boolean isIdle() {
        return !running && !closed && !internals.isInFrame();
    }

    private void outsideFrames(Runnable work) {
        enter();
        try {
            work.run();
        } catch (ColonnadeException e) {
            failures.add(e);
        } finally {
            leave();
        }
    }

    private void frame(double dt, Pace pace) {
        if (inbox.hasTasksBetweenFrames()) {
            // A call that may not start a frame must not run these either.
            outsideFrames(() -> {});
            inbox.drainBetweenFrames(world);
        }
        enter();
        try {
            prepare();
            observeFrame(pace == Pace.REAL_TIME ? clock.accumulate(dt) : clock.accumulateOneStep(), pace);
        } catch (ColonnadeException e) {
            failures.addFirst(e);
        } finally {
            leave();
        }
    }

    private void prepare() {
        if (registry.isUnsettled() || plannedVersion != registry.version() + internals.indexRevision()) {
            registry.initialize();
            services.checkProvided(registry.definitions());
            phases.plan(registry.join(), settings.fusion());
            plannedVersion = registry.version() + internals.indexRevision();
        }
    }

    private void observeFrame(double dt, Pace pace) {
        observer.frameStarting();
        try {
            runFrame(dt, pace);
        } catch (ColonnadeException e) {
            failures.addFirst(e);
        } finally {
            observer.frameEnded(failures);
        }
    }

    private void runFrame(double dt, Pace pace) {
        internals.beginFrame(rebuildWorkers);
        registry.beginFrame();
        stepUnreported = false;
        try {
            if (pace == Pace.LONE_STEP) {
                runLoneStep(dt);
            } else {
                runPhases(dt, pace);
            }
            internals.expireAfterFrame();
        } catch (RuntimeException e) {
            // Closing the world from another thread frees its memory under whatever was using it.
            if (internals.isClosed()) {
                internals.checkReachable();
            }
            throw e;
        } finally {
            phases.endFrame(dt > 0 && !paused, pace != Pace.LONE_STEP);
            if (pace != Pace.LONE_STEP) {
                clock.endFrame();
            }
            internals.endFrame();
            registry.endFrame(failures);
        }
    }

    private void runPhases(double dt, Pace pace) {
        if (pace == Pace.REAL_TIME && dt > 0 && !paused && !clock.isStepDue(0)) {
            phases.awaitStep();
        }
        phases.beginFrame(dt);
        inbox.drain(world);
        frameStartHooks.dispatch(world, dt);
        paused = pauses.anyHolds(world);
        if (paused) {
            clock.withholdFrame();
        }
        run(Phase.PRE_UPDATE, dt);
        for (int taken = 0; !paused && (pace == Pace.REAL_TIME ? clock.isStepDue(taken) : taken == 0); taken++) {
            runStep(pace);
        }
        run(Phase.UPDATE, dt);
        run(Phase.POST_UPDATE, dt);
        postUpdateHooks.dispatch(world, dt);
        reportStep();
        run(Phase.RENDER, dt);
    }

    private void runLoneStep(double dt) {
        inbox.drain(world);
        loneStepHooks.dispatch(world, dt);
        runStep(Pace.LONE_STEP);
        reportStep();
    }

    private void reportStep() {
        if (stepUnreported) {
            stepUnreported = false;
            stepEndHooks.dispatch(world, clock.fixedStep());
        }
    }

    private void runStep(Pace pace) {
        reportStep();
        stepHooks.dispatch(world, clock.fixedStep());
        paused = pauses.anyHolds(world);
        if (paused) {
            clock.dropOwedSteps();
            return;
        }
        if (pace == Pace.REAL_TIME) {
            clock.takeStep();
        }
        try {
            phases.run(Phase.FIXED_UPDATE, clock.fixedStep(), clock.steps(), failures);
            internals.expireAfterStep(clock.fixedStep());
        } finally {
            clock.endStep();
        }
        stepUnreported = true;
    }

    private void run(Phase phase, double dt) {
        phases.run(phase, dt, clock.frames(), failures);
    }

    /** Puts off closing, and refuses another frame, until {@link #leave}. */
    private synchronized void enter() {
        checkUsable();
        internals.checkBetweenFrames("run a frame");
        if (running) {
            throw CoreError.STRUCTURAL_CHANGE.because(
                    "The schedule is already running, so it cannot start a frame or initialise.",
                    "Do it after the lifecycle callback returns.");
        }
        running = true;
    }

    /** Closes the schedule if that was asked for meanwhile, and throws the failures. */
    private void leave() {
        boolean closing;
        synchronized (this) {
            running = false;
            closing = closeRequested;
        }
        try {
            if (closing) {
                close();
            }
        } catch (ColonnadeException e) {
            failures.add(e);
        }
        Failures.throwFirst(failures);
    }
}
