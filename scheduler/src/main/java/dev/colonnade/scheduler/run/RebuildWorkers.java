package dev.colonnade.scheduler.run;

import dev.colonnade.memory.Workers;
import dev.colonnade.scheduler.worker.WorkerThreads;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** A schedule's threads, as the world uses them during a frame to rebuild its indexes. */
record RebuildWorkers(WorkerThreads threads) implements Workers {
    @Override
    public int size() {
        return threads.size();
    }

    @Override
    public void run(int tasks, IntConsumer task) {
        AtomicReference<@Nullable RuntimeException> failure = new AtomicReference<>();
        threads.run(
                (_, number) -> {
                    try {
                        task.accept(number);
                    } catch (RuntimeException e) {
                        failure.set(e);
                    }
                },
                tasks);
        RuntimeException thrown = failure.get();
        if (thrown != null) {
            throw thrown;
        }
    }
}
