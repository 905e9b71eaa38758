package dev.colonnade.scheduler.run;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.World;
import dev.colonnade.core.system.WorldInternals;
import dev.colonnade.memory.Failures;
import dev.colonnade.scheduler.Phase;
import dev.colonnade.scheduler.kernel.SystemKernel;
import dev.colonnade.scheduler.plan.Planner;
import dev.colonnade.scheduler.system.LiveSystem;
import dev.colonnade.scheduler.worker.WorkerThreads;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** Runs each phase by its plan, which is made again only when the systems change. */
final class Phases {
    /** Enough for the JIT to optimise each loop that a strip goes through. */
    private static final int REHEARSED_CHUNKS = 1024;

    private final RunContext runContext;
    private final PhaseTime phaseTime = new PhaseTime();
    private final Map<Phase, GroupRunner[]> plans = new EnumMap<>(Phase.class);
    private List<LiveSystem> fixedSystems = List.of();

    Phases(
            World world,
            WorldInternals internals,
            WorkerThreads workerThreads,
            GroupSwitches groups,
            ServiceTable services) {
        List<TaskFrame> frames = IntStream.range(0, workerThreads.size())
                .mapToObj(worker -> new TaskFrame(worker, internals.threadContext(worker), world, phaseTime, services))
                .toList();
        this.runContext = new RunContext(world, internals, workerThreads, groups, frames);
    }

    void plan(List<LiveSystem> systems, boolean fusion) {
        fixedSystems = systems.stream()
                .filter(system -> system.definition.phase == Phase.FIXED_UPDATE)
                .toList();
        for (Phase phase : Phase.values()) {
            plans.put(
                    phase,
                    Planner.plan(systems, phase, fusion).stream()
                            .map(group ->
                                    group.fused() ? new FusedRun(group, runContext) : new GroupRun(group, runContext))
                            .toArray(GroupRunner[]::new));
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

    /** Keeps the events of the fixed-step systems through a frame that is too short for a step. */
    void awaitStep() {
        for (int i = 0; i < fixedSystems.size(); i++) {
            fixedSystems.get(i).binding.keepEvents();
        }
    }

    /** Runs a phase and plays its commands back. Then it throws the failures, if there were any. */
    void run(
            Phase phase,
            double dt,
            long step,
            double alpha,
            FrameObserver observer,
            List<ColonnadeException> failures) {
        GroupRunner[] groups = Objects.requireNonNull(plans.get(phase));
        if (groups.length == 0) {
            return;
        }
        phaseTime.set(dt, step, alpha);
        for (GroupRunner group : groups) {
            group.run(failures);
            runContext.internals().checkReachable();
        }
        observer.playbackStarting();
        observer.playbackEnded(phase, runContext.internals().playCommands(failures));
        Failures.throwFirst(failures);
    }
}
