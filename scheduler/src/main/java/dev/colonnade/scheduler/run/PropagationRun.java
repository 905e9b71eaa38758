package dev.colonnade.scheduler.run;

import dev.colonnade.core.propagation.Propagation;
import dev.colonnade.scheduler.system.LivePropagation;
import dev.colonnade.scheduler.system.LiveSystem;
import dev.colonnade.scheduler.worker.Job;
import org.jspecify.annotations.Nullable;

/** The one task of a {@code propagate} system. It runs on the calling thread, and shares each level with the workers. */
final class PropagationRun implements Job {
    /** The number of the body's task, which every batch runs under. */
    private static final int TASK = 1;

    private final SystemRun run;
    private final LiveSystem system;
    private final LivePropagation rules;
    private final Propagation propagation;
    private final RunContext context;
    private final Dispatcher dispatcher;
    private final String quotedName;
    private int level;

    /** What the level's first failed batch threw. All its batches run, so no thread count shows in this. */
    private @Nullable Throwable thrown;

    private int failedBatch;

    PropagationRun(SystemRun run, LivePropagation rules, RunContext context) {
        this.run = run;
        this.system = run.system;
        this.rules = rules;
        this.propagation = rules.propagation;
        this.context = context;
        this.dispatcher = new Dispatcher(context.workerThreads());
        this.quotedName = "'" + system.name + "'";
    }

    /** Runs the body, and throws what a rule did. */
    void runBody(TaskFrame frame) throws Throwable {
        int levels = 0;
        frame.enter(run, TASK, false);
        try {
            if (rules.runsInLevels()) {
                levels = propagation.findLevels(
                        frame.threadContext, context.frames().size());
            } else {
                propagation.runDepthFirst(frame.threadContext);
            }
        } finally {
            frame.leave();
        }
        if (levels > 0) {
            int roots = propagation.rowsBefore(1);
            rules.prepare(frame, roots, propagation.rowsBefore(levels) - roots);
            runLevels(levels);
        }
    }

    @Override
    public void run(int worker, int batch) {
        TaskFrame frame = context.frames().get(worker);
        // The calling thread is timed for the whole task.
        if (worker > 0) {
            system.meter.taskStarting(worker);
        }
        frame.enter(run, TASK, true);
        try {
            propagation.runBatch(frame.threadContext, worker, level, batch);
        } catch (Throwable e) {
            noteFailure(batch, e);
        } finally {
            frame.leave();
            if (worker > 0) {
                system.meter.taskEnded(worker);
            }
        }
    }

    private void runLevels(int levels) throws Throwable {
        context.internals().lockForWorkers(quotedName);
        try {
            for (level = 0; level < levels && thrown == null; level++) {
                int rows = propagation.rowsBefore(level + 1) - propagation.rowsBefore(level);
                dispatcher.run(this, propagation.batchesIn(level), rows);
            }
            if (thrown != null) {
                throw thrown;
            }
        } finally {
            thrown = null;
            context.internals().lockForWorkers(null);
        }
    }

    private synchronized void noteFailure(int batch, Throwable cause) {
        if (thrown == null || batch < failedBatch) {
            thrown = cause;
            failedBatch = batch;
        }
    }
}
