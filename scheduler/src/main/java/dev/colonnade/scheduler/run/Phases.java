package dev.colonnade.scheduler.run;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.World;
import dev.colonnade.core.system.WorldInternals;
import dev.colonnade.memory.Failures;
import dev.colonnade.scheduler.Phase;
import dev.colonnade.scheduler.clock.FixedClock;
import dev.colonnade.scheduler.clock.Period;
import dev.colonnade.scheduler.kernel.SystemKernel;
import dev.colonnade.scheduler.plan.Group;
import dev.colonnade.scheduler.plan.Planner;
import dev.colonnade.scheduler.system.Definition;
import dev.colonnade.scheduler.system.GroupGate;
import dev.colonnade.scheduler.system.LiveSystem;
import dev.colonnade.scheduler.worker.WorkerThreads;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Runs each phase by its plan, which is made again only when the systems change. */
final class Phases {
    /** Enough for the JIT to optimise each loop that a strip goes through. */
    private static final int REHEARSED_CHUNKS = 1024;

    private final RunContext runContext;
    private final PhaseTime phaseTime = new PhaseTime();
    private final Map<Phase, GroupRunner[]> plans = new EnumMap<>(Phase.class);
    private final List<PeriodicRun> periodic = new ArrayList<>();
    private final FixedClock clock;
    private final Supplier<FrameObserver> observer;
    private List<LiveSystem> fixedSystems = List.of();

    /** The lengths of the periods that are counted in frames. */
    private int[] framePeriods = {};

    Phases(
            World world,
            WorldInternals internals,
            WorkerThreads workerThreads,
            GroupSwitches groups,
            ServiceTable services,
            FixedClock clock,
            Supplier<FrameObserver> observer) {
        this.clock = clock;
        this.observer = observer;
        List<TaskFrame> frames = new ArrayList<>();
        for (int worker = 0; worker < workerThreads.size(); worker++) {
            frames.add(new TaskFrame(worker, internals.threadContext(worker), world, phaseTime, services));
        }
        this.runContext = new RunContext(world, internals, workerThreads, groups, List.copyOf(frames));
    }

    void plan(List<LiveSystem> systems, boolean fusion) {
        fixedSystems = new ArrayList<>();
        Set<Integer> lengths = new TreeSet<>();
        for (LiveSystem system : systems) {
            Period period = system.definition.period;
            if (system.definition.phase == Phase.FIXED_UPDATE) {
                fixedSystems.add(system);
            } else if (period != null && period.steps() > 0) {
                lengths.add(period.steps());
            }
        }
        framePeriods = lengths.isEmpty()
                ? new int[0]
                : lengths.stream().mapToInt(Integer::intValue).toArray();

        periodic.clear();
        for (Phase phase : Phase.values()) {
            List<GroupRunner> runners = new ArrayList<>();
            for (Group group : Planner.plan(systems, phase, fusion)) {
                addPreparations(group, runners);
                runners.add(runnerOf(group));
            }
            plans.put(phase, runners.toArray(new GroupRunner[0]));
        }
    }

    boolean hasFixedSystems() {
        return !fixedSystems.isEmpty();
    }

    void beginFrame(double dt) {
        clock.periods.add(framePeriods, clock.frames(), dt);
    }

    /** Keeps the events of the systems that wait for their turn, if fixed steps or frames are bringing it nearer. */
    void endFrame(boolean stepsPass, boolean framesPass) {
        for (int i = 0; i < periodic.size(); i++) {
            periodic.get(i).endFrame(stepsPass, framesPass);
        }
    }

    /** Waits for the systems' vector code, and then runs all the rest of their kernels until the JIT has seen it. */
    void warmUp(List<LiveSystem> systems, double dt) {
        systems.stream()
                .flatMap(LiveSystem::kernels)
                .map(SystemKernel::warmUp)
                .toList()
                .forEach(CompletableFuture::join);
        phaseTime.set(dt, 0, 0);
        for (LiveSystem system : systems) {
            new SystemRun(system, runContext.internals()).rehearse(runContext.callingFrame(), REHEARSED_CHUNKS);
        }
    }

    /** Keeps the fixed-step systems' events and short-lived components through a frame that is too short for a step. */
    void awaitStep() {
        for (int i = 0; i < fixedSystems.size(); i++) {
            fixedSystems.get(i).binding.keepEvents();
            fixedSystems.get(i).binding.keepShortLived();
        }
    }

    /** Runs a phase and plays its commands back. Then it throws the failures, if there were any. */
    void run(Phase phase, double dt, long step, List<ColonnadeException> failures) {
        GroupRunner[] groups = Objects.requireNonNull(plans.get(phase));
        if (groups.length == 0) {
            return;
        }
        phaseTime.set(dt, step, clock.alpha());
        for (GroupRunner group : groups) {
            group.run(failures);
            runContext.internals().checkReachable();
        }
        playCommands(phase, failures);
        Failures.throwFirst(failures);
    }

    /** Adds what comes before a group, whether or not its systems are due. */
    private void addPreparations(Group group, List<GroupRunner> runners) {
        for (LiveSystem system : group.systems()) {
            Definition definition = system.definition;
            if (definition.afterCommands) {
                Phase phase = definition.phase;
                runners.add(failures -> playCommands(phase, failures));
            }
            if (system.binding.isSharded()) {
                runners.add(_ -> system.binding.prepareHalo());
            }
            for (GroupGate gate : definition.gates) {
                if (gate.first == definition) {
                    runners.add(failures -> runContext.groups().ask(gate, runContext.world(), failures));
                }
            }
        }
    }

    private GroupRunner runnerOf(Group group) {
        GroupRunner runner = group.fused() ? new FusedRun(group, runContext) : new GroupRun(group, runContext);
        Period period = group.systems().getFirst().definition.period;
        if (period == null) {
            return runner;
        }
        periodic.add(new PeriodicRun(runner, group.systems(), period, clock, phaseTime));
        return periodic.getLast();
    }

    private void playCommands(Phase phase, List<ColonnadeException> failures) {
        observer.get().playbackStarting();
        observer.get().playbackEnded(phase, runContext.internals().playCommands(failures));
    }
}
