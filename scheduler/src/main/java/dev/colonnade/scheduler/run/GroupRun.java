package dev.colonnade.scheduler.run;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.system.SeenChanges;
import dev.colonnade.scheduler.SchedulerError;
import dev.colonnade.scheduler.plan.Group;
import dev.colonnade.scheduler.system.LiveSystem;
import dev.colonnade.scheduler.worker.Job;
import java.util.List;

/** Runs one group of systems. Its tasks are numbered by system, then chunk. */
final class GroupRun implements GroupRunner, Job {
    private final RunContext runContext;
    private final SystemRun[] systems;
    private final boolean onWorkers;
    private final boolean followsChanges;
    private final String names;
    private final Dispatcher dispatcher;

    /** This frame's systems, and the number of the task after each one's last. */
    private final SystemRun[] due;

    private final int[] taskEnds;
    private int dueCount;

    GroupRun(Group group, RunContext runContext) {
        this.runContext = runContext;
        this.systems = new SystemRun[group.systems().size()];
        boolean follows = false;
        for (int i = 0; i < systems.length; i++) {
            LiveSystem system = group.systems().get(i);
            systems[i] = new SystemRun(system, runContext);
            follows |= system.binding.seen.isUsed();
        }
        this.onWorkers = group.onWorkers();
        this.followsChanges = follows;
        this.names = group.names();
        this.dispatcher = new Dispatcher(runContext.workerThreads());
        this.due = new SystemRun[systems.length];
        this.taskEnds = new int[systems.length];
    }

    @Override
    public void run(List<ColonnadeException> failures) {
        if (!followsChanges || !anyMayRepeat()) {
            run(0, systems.length, failures);
            return;
        }
        // One at a time, so that a repeated run keeps its place in the order of commands.
        for (int i = 0; i < systems.length; i++) {
            int earlier = failures.size();
            run(i, i + 1, failures);
            SeenChanges seen = systems[i].system.binding.seen;
            if (seen.mustRepeatRun()) {
                failures.subList(earlier, failures.size()).clear();
                seen.stopCatchingUp();
                run(i, i + 1, failures);
            }
        }
    }

    @Override
    public void run(int worker, int task) {
        int low = 0;
        for (int high = dueCount - 1; low < high; ) {
            int middle = (low + high) >>> 1;
            if (taskEnds[middle] > task) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        due[low].runTask(runContext.frames().get(worker), low == 0 ? task : task - taskEnds[low - 1]);
    }

    private void run(int from, int to, List<ColonnadeException> failures) {
        dueCount = 0;
        int tasks = 0;
        long rows = 0;
        for (int i = from; i < to; i++) {
            SystemRun system = systems[i];
            if (system.isDue(runContext.groups(), runContext.world(), failures)
                    && hasAllEvents(system.system, failures)) {
                system.begin(runContext.callingFrame());
                tasks += system.tasks;
                rows += system.rows();
                due[dueCount] = system;
                taskEnds[dueCount++] = tasks;
            }
        }
        if (onWorkers) {
            runContext.internals().lockForWorkers(names);
            dispatcher.run(this, tasks, rows);
            runContext.internals().lockForWorkers(null);
        } else {
            runUntilFailure(tasks);
        }
        for (int i = 0; i < dueCount; i++) {
            due[i].finish(failures);
        }
        runContext.internals().endGroup();
    }

    /** Fused systems need no such check: none of them can look at an event. */
    private static boolean hasAllEvents(LiveSystem system, List<ColonnadeException> failures) {
        ColonnadeException loss = system.binding.takeLostEvents();
        if (loss != null) {
            failures.add(SchedulerError.SYSTEM_FAILED.because(
                    "System '" + system.name + "' failed: " + loss.detail(), loss.hint(), loss));
        }
        return loss == null;
    }

    private boolean anyMayRepeat() {
        for (SystemRun run : systems) {
            if (run.system.binding.seen.isReadOnly()) {
                return true;
            }
        }
        return false;
    }

    private void runUntilFailure(int tasks) {
        for (int task = 0; task < tasks; task++) {
            if (!due[0].runTask(runContext.callingFrame(), task)) {
                return;
            }
        }
    }
}
