package dev.colonnade.scheduler.run;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.World;
import dev.colonnade.core.spi.Host;
import dev.colonnade.scheduler.Phase;
import dev.colonnade.scheduler.SchedulerError;
import dev.colonnade.scheduler.clock.FixedClock;
import java.util.ArrayList;
import java.util.List;

/** The parts of one schedule, and the order in which a frame uses them. */
public final class FrameLoop {
    public final World world;
    public final Host host;
    public final Settings settings;
    public final FixedClock clock;
    public final Roster roster;
    public final GroupSwitches groups;
    public final ServiceTable services;
    public final TaskInbox inbox = new TaskInbox();
    public final HookList frameStartHooks = new HookList("A frame-start hook");
    public final HookList postUpdateHooks = new HookList("A post-update hook");

    private final Phases phases;
    private final List<ColonnadeException> failures = new ArrayList<>();
    private int plannedVersion = -1;

    /** Guarded by this object, because any thread may close the schedule. */
    private boolean running;

    private boolean closeRequested;
    private volatile boolean closed;

    public FrameLoop(World world, Settings settings) {
        this.world = world;
        this.host = Host.of(world);
        this.settings = settings;
        this.clock = new FixedClock(settings.fixedStep(), settings.maxStepsPerFrame());
        this.roster = new Roster(world, host, settings.simd());
        this.groups = new GroupSwitches(roster, host);
        this.services = new ServiceTable(host);
        this.phases = new Phases(world, host, settings.crew(), groups, services);
    }

    static ColonnadeException closed() {
        return SchedulerError.SCHEDULE_CLOSED.because("The schedule is closed.", "Close it after its last use.");
    }

    public void checkUsable() {
        if (closed) {
            throw closed();
        }
        host.checkReachable();
    }

    public void advance(double dt) {
        FixedClock.checkDuration("dt", dt);
        frame(dt, false);
    }

    public void step(int frames) {
        FixedClock.checkDuration("The number of frames", frames);
        for (int i = 0; i < frames; i++) {
            frame(0, true);
        }
    }

    public void close() {
        synchronized (this) {
            closeRequested = true;
            if (running || closed) {
                return;
            }
            closed = true;
        }
        inbox.close();
        if (settings.ownsCrew()) {
            settings.crew().close();
        }
        roster.close(failures);
        Failures.throwAny(failures);
    }

    private void frame(double dt, boolean oneStep) {
        checkUsable();
        host.checkBetweenFrames();
        prepare();
        double scaled = oneStep ? clock.accumulateOneStep() : clock.accumulate(dt);
        begin();
        try {
            runPhases(scaled, oneStep);
        } catch (ColonnadeException e) {
            failures.addFirst(e);
        } finally {
            end();
        }
        Failures.throwAny(failures);
    }

    private void prepare() {
        if (roster.isUnsettled() || plannedVersion != roster.version()) {
            roster.initialize();
            services.checkProvided(roster.definitions());
            phases.plan(roster.join(), settings.fusion());
            plannedVersion = roster.version();
        }
    }

    private synchronized void begin() {
        checkUsable();
        running = true;
        host.beginFrame();
        roster.beginFrame();
    }

    private void runPhases(double dt, boolean oneStep) {
        inbox.drain(world);
        frameStartHooks.dispatch(world, dt);
        run(Phase.PRE_UPDATE, dt);
        for (int taken = 0; oneStep ? taken == 0 : clock.takeStep(taken); taken++) {
            try {
                phases.run(Phase.FIXED_UPDATE, clock.fixedStep(), clock.steps(), clock.alpha(), failures);
            } finally {
                clock.endStep();
            }
        }
        run(Phase.UPDATE, dt);
        run(Phase.POST_UPDATE, dt);
        postUpdateHooks.dispatch(world, dt);
        run(Phase.RENDER, dt);
    }

    private void run(Phase phase, double dt) {
        phases.run(phase, dt, clock.frames(), clock.alpha(), failures);
    }

    private void end() {
        clock.endFrame();
        host.endFrame();
        roster.endFrame(failures);
        synchronized (this) {
            running = false;
            if (!closeRequested) {
                return;
            }
        }
        close();
    }
}
