package dev.colonnade.scheduler.run;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.World;
import dev.colonnade.core.pass.ChunkKernel;
import dev.colonnade.core.pass.ChunkList;
import dev.colonnade.core.pass.LambdaPass;
import dev.colonnade.core.system.WorldInternals;
import dev.colonnade.memory.Mix;
import dev.colonnade.scheduler.SchedulerError;
import dev.colonnade.scheduler.kernel.SystemKernel;
import dev.colonnade.scheduler.system.GroupGate;
import dev.colonnade.scheduler.system.LiveSystem;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One system's current run: its tasks and what they threw. It is reused from frame to frame. */
final class SystemRun {
    /** The task that comes before the body's, on the calling thread. The body's tasks are numbered from 1. */
    static final int PRELUDE = 0;

    final LiveSystem system;
    long firstTask;
    long randomKey;

    /** The number of the body's tasks. */
    int tasks;

    /** Whether this run uses a kernel, and cannot fail. */
    boolean safe;

    private final WorldInternals internals;
    private final ChunkList own;

    /** The chunks that number the tasks: the system's own, or those of all that it is fused with. */
    private final ChunkList chunks;

    private final TreeMap<Integer, Throwable> thrown = new TreeMap<>();

    // What most systems lack, kept here so that a run need not look into other objects to find out.
    private final boolean unconditional;
    private final GroupGate[] gates;
    private final boolean reduces;
    private @Nullable PropagationRun propagation;
    private @Nullable CellOrderRun cellOrder;

    /** Whether this run's tasks are only a kernel, which needs no frame. */
    private boolean bare;

    private long seed;
    private long randomStream;

    SystemRun(LiveSystem system, WorldInternals internals) {
        this(system, internals, null);
    }

    /** Creates a run that may hand work of its own to the workers. */
    SystemRun(LiveSystem system, RunContext context) {
        this(system, context.internals());
        propagation = system.propagation == null ? null : new PropagationRun(this, system.propagation, context);
        if (system.kernel != null && system.kernel.searchesGrid() && system.pass instanceof LambdaPass pass) {
            cellOrder = new CellOrderRun(this, system.kernel, pass, own, context);
        }
    }

    /** Creates a run over chunks that the caller keeps fresh, if it gives any. */
    SystemRun(LiveSystem system, WorldInternals internals, @Nullable ChunkList shared) {
        this.system = system;
        this.internals = internals;
        this.own = new ChunkList(internals, system.pass == null ? List.of() : List.of(system.pass));
        this.chunks = shared == null ? own : shared;
        this.unconditional = system.groups.length == 0 && system.definition.placement.conditions.isEmpty();
        this.gates = system.definition.gates.toArray(new GroupGate[0]);
        this.reduces = !system.reductionTotals.isEmpty();
        reseed();
    }

    /** Returns whether the system's groups and conditions let it run. A condition that throws is a failure. */
    boolean isDue(GroupSwitches groups, World world, List<ColonnadeException> failures) {
        if (unconditional) {
            return true;
        }
        if (!groups.allEnabled(system.groups)) {
            return false;
        }
        for (GroupGate gate : gates) {
            if (!gate.open) {
                return false;
            }
        }
        try {
            return system.definition.placement.conditions.hold(world);
        } catch (Throwable e) {
            failures.add(failure(e));
            return false;
        }
    }

    /** Opens the run's transaction and counts its tasks, of which there are none if the prelude failed. */
    void begin(TaskFrame frame) {
        if (seed != internals.seed()) {
            reseed();
        }
        randomKey = Mix.of(randomStream, frame.step());
        own.refresh();
        safe = false;
        bare = false;
        tasks = system.pass == null || system.ordered != null ? 1 : chunks.size();
        firstTask = internals.numberTasks(tasks + 1);
        if (reduces) {
            system.reductionTotals.reset(tasks + 1);
        }
        system.meter.runStarting();
        system.binding.begin();
        try {
            prelude(frame);
            if (cellOrder != null) {
                cellOrder.search();
            }
        } catch (Throwable e) {
            thrown.put(PRELUDE, e);
            tasks = 0;
        }
    }

    int rows() {
        return own.rows();
    }

    /** Returns whether a task has any rows of this system's in its chunk. */
    boolean covers(int task) {
        return task < tasks && system.pass != null && system.pass.covers(chunks, task);
    }

    /** Runs one of the body's tasks, counted from 0, and returns whether it succeeded. */
    boolean runTask(TaskFrame frame, int task) {
        system.meter.taskStarting(frame.worker);
        try {
            if (bare && system.pass instanceof LambdaPass pass) {
                pass.runBare(frame.threadContext, chunks, task);
            } else if (propagation != null) {
                propagation.runBody(frame);
            } else {
                runBody(frame, task);
            }
            return true;
        } catch (Throwable e) {
            synchronized (thrown) {
                thrown.put(task, e);
            }
            return false;
        } finally {
            system.meter.taskEnded(frame.worker);
        }
    }

    /** Keeps the run or rolls it back, and adds its failures in task order. */
    void finish(List<ColonnadeException> failures) {
        int earlier = failures.size();
        if (system.kernel != null) {
            system.kernel.endRun();
        }
        settle(failures);
        system.meter.runEnded(system.binding, failures.size() > earlier);
    }

    /** Takes the system's kernel over about so many of its chunks, outside any frame, and changes nothing. */
    void rehearse(TaskFrame frame, int visits) {
        own.refresh();
        SystemKernel kernel = system.kernel;
        if (kernel == null
                || !(system.pass instanceof LambdaPass pass)
                || own.rows() == 0
                || !kernel.prepare(frame, randomKey, own.rows(), true)) {
            return;
        }
        ChunkKernel rehearsal = kernel.rehearsal();
        system.reductionTotals.reset(2);
        frame.enter(this, 1, system.isWorker());
        try {
            for (int i = 0; i < visits; i++) {
                pass.show(frame.threadContext, own, i % own.size(), frame, rehearsal);
            }
        } finally {
            frame.leave();
        }
    }

    private void runBody(TaskFrame frame, int task) {
        frame.enter(this, task + 1, system.isWorker());
        try {
            if (system.ordered != null) {
                system.ordered.run(frame.threadContext, randomKey, frame);
            } else if (system.pass != null) {
                system.pass.run(frame.threadContext, chunks, task, frame);
            } else {
                system.task.accept(frame);
            }
        } finally {
            frame.leave();
        }
    }

    private void settle(List<ColonnadeException> failures) {
        if (thrown.isEmpty()) {
            try {
                if (reduces) {
                    system.reductionTotals.publish(system.binding);
                }
                system.binding.commit();
                for (int i = 0; i < system.enterCallbacks.size(); i++) {
                    system.enterCallbacks.get(i).enterTracker().confirm();
                }
                return;
            } catch (Throwable e) {
                thrown.put(tasks, e);
            }
        }
        thrown.values().forEach(cause -> failures.add(failure(cause)));
        thrown.clear();
        system.binding.abort();
    }

    private void prelude(TaskFrame frame) {
        if (system.pass != null) {
            system.pass.prepare(internals);
        }
        if (!system.enterCallbacks.isEmpty()) {
            system.meter.taskStarting(frame.worker);
            frame.enter(this, PRELUDE, false);
            try {
                for (LiveSystem.EnterCallbacks entry : system.enterCallbacks) {
                    entry.enterTracker()
                            .visit(
                                    frame.threadContext,
                                    entity -> entry.callbacks().forEach(callback -> callback.visit(entity, frame)));
                }
            } finally {
                frame.leave();
                system.meter.taskEnded(frame.worker);
            }
        }
        system.binding.shareIndexes();
        if (system.kernel != null && system.pass instanceof LambdaPass pass) {
            boolean lifted = system.kernel.prepare(frame, randomKey, own.rows(), false);
            pass.replaceWith(lifted ? system.kernel : null);
            safe = lifted && system.kernel.isSafe();
            bare = safe && system.kernel.needsNoFrame() && pass.isBare();
        }
    }

    private void reseed() {
        seed = internals.seed();
        randomStream = Mix.of(seed, system.name);
    }

    private String repeatWarning() {
        String unread = system.binding.describeOpenEvents();
        return unread.isEmpty()
                ? ""
                : " The system gets the same " + unread + " again in every run until one succeeds, so it must skip any"
                        + " that it cannot handle, such as an event whose target is no longer alive.";
    }

    private ColonnadeException failure(Throwable cause) {
        return SchedulerError.SYSTEM_FAILED.because(
                "System '" + system.name + "' failed: "
                        + (cause instanceof ColonnadeException known ? known.detail() + " " + known.hint() : cause),
                "See the cause. The rest of the phase ran, and the next frame runs normally." + repeatWarning(),
                cause);
    }
}
