package dev.colonnade.scheduler.run;

import dev.colonnade.core.pass.ChunkKernel;
import dev.colonnade.core.pass.ChunkList;
import dev.colonnade.core.pass.ChunkRows;
import dev.colonnade.core.pass.LambdaPass;
import dev.colonnade.scheduler.kernel.CellOrder;
import dev.colonnade.scheduler.kernel.SystemKernel;
import dev.colonnade.scheduler.worker.Job;
import dev.colonnade.scheduler.worker.WorkerThreads;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Does a kernel's searches of a grid before its run. The calling thread shares each step with the workers. */
final class CellOrderRun implements Job {
    private final SystemRun run;
    private final SystemKernel kernel;
    private final LambdaPass pass;
    private final ChunkList chunks;
    private final RunContext context;
    private final Dispatcher collecting;
    private final Dispatcher searching;
    private final Collector[] collectors;

    private @Nullable CellOrder order;
    private boolean hasCollected;
    private volatile @Nullable Throwable thrown;

    private final class Collector implements ChunkKernel {
        private final int worker;
        private int task;

        Collector(int worker) {
            this.worker = worker;
        }

        @Override
        public void run(ChunkRows rows) {
            Objects.requireNonNull(order).collect(worker, task, rows);
        }

        @Override
        public boolean isSafe() {
            return true;
        }
    }

    CellOrderRun(SystemRun run, SystemKernel kernel, LambdaPass pass, ChunkList chunks, RunContext context) {
        this.run = run;
        this.kernel = kernel;
        this.pass = pass;
        this.chunks = chunks;
        this.context = context;
        this.collecting = new Dispatcher(context.workerThreads());
        this.searching = new Dispatcher(context.workerThreads());
        this.collectors = new Collector[context.frames().size()];
        for (int worker = 0; worker < collectors.length; worker++) {
            collectors[worker] = new Collector(worker);
        }
    }

    /** Does the searches of the prepared run, each after those that it needs. */
    void search() throws Throwable {
        for (int i = 0; i < kernel.searchesAhead().size(); i++) {
            CellOrder next = kernel.searchesAhead().get(i);
            order = next;
            next.begin(chunks.size(), chunks.rows(), collectors.length);
            hasCollected = false;
            if (run.system.isWorker()) {
                collecting.run(this, chunks.size(), chunks.rows());
            } else {
                WorkerThreads.runAlone(this, chunks.size());
            }
            hasCollected = true;
            searching.run(this, next.cut(), chunks.rows());
            Throwable failure = thrown;
            if (failure != null) {
                thrown = null;
                throw failure;
            }
        }
    }

    @Override
    public void run(int worker, int task) {
        run.system.meter.taskStarting(worker);
        try {
            if (hasCollected) {
                Objects.requireNonNull(order).search(worker, task);
            } else if (pass.covers(chunks, task)) {
                collect(context.frames().get(worker), collectors[worker], task);
            }
        } catch (Throwable e) {
            thrown = e;
        } finally {
            run.system.meter.taskEnded(worker);
        }
    }

    private void collect(TaskFrame frame, Collector collector, int task) {
        collector.task = task;
        frame.enter(run, task + 1, run.system.isWorker());
        try {
            pass.show(frame.threadContext, chunks, task, frame, collector);
        } finally {
            frame.leave();
        }
    }
}
