package dev.colonnade.scheduler.run;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.pass.ChunkList;
import dev.colonnade.scheduler.plan.Group;
import dev.colonnade.scheduler.worker.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Runs fused systems. A task is a chunk, which goes through all of them while it is in cache. Each computes a row from
 * that row alone and cannot fail, so the result is that of running them one after another.
 */
final class FusedRun implements GroupRunner, Job {
    private final RunContext runContext;
    private final ChunkList chunks;
    private final SystemRun[] systems;
    private final String names;
    private final Dispatcher dispatcher;

    /** The systems that have begun, and wait for the next sweep over the chunks. */
    private final List<SystemRun> waiting = new ArrayList<>();

    FusedRun(Group group, RunContext runContext) {
        this.runContext = runContext;
        this.chunks = new ChunkList(
                runContext.internals(),
                group.systems().stream()
                        .flatMap(system -> Stream.ofNullable(system.pass))
                        .toList());
        this.systems = group.systems().stream()
                .map(system -> new SystemRun(system, runContext.internals(), chunks))
                .toArray(SystemRun[]::new);
        this.names = group.names();
        this.dispatcher = new Dispatcher(runContext.workerThreads());
    }

    @Override
    public void run(List<ColonnadeException> failures) {
        for (SystemRun system : systems) {
            if (!system.isDue(runContext.groups(), runContext.world(), failures)) {
                continue;
            }
            if (waiting.isEmpty()) {
                chunks.refresh();
            }
            system.begin(runContext.callingFrame());
            if (system.safe && !system.system.meter.needsOwnSweep()) {
                waiting.add(system);
            } else {
                // A run that calls the lambda may be rolled back, and a traced one must show its own writes.
                sweep(failures);
                waiting.add(system);
                sweep(failures);
            }
        }
        sweep(failures);
    }

    @Override
    public void run(int worker, int chunk) {
        TaskFrame frame = runContext.frames().get(worker);
        for (int i = 0; i < waiting.size(); i++) {
            if (waiting.get(i).covers(chunk)) {
                waiting.get(i).runTask(frame, chunk);
            }
        }
    }

    private void sweep(List<ColonnadeException> failures) {
        if (waiting.isEmpty()) {
            return;
        }
        runContext.internals().lockForWorkers(names);
        dispatcher.run(this, chunks.size(), chunks.rows());
        runContext.internals().lockForWorkers(null);
        for (int i = 0; i < waiting.size(); i++) {
            waiting.get(i).finish(failures);
        }
        waiting.clear();
        runContext.internals().endGroup();
    }
}
