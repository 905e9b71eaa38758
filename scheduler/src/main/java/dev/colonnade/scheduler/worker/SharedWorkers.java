package dev.colonnade.scheduler.worker;

import dev.colonnade.memory.Cleanup;
import dev.colonnade.scheduler.WorkerPool;
import java.lang.ref.Cleaner;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadFactory;

/** Stops worker threads once it is unreachable. {@link WorkerThreads} never is, because its threads refer to it. */
public final class SharedWorkers implements WorkerPool {
    public final WorkerThreads workerThreads;
    private final List<Cleaner.Cleanable> cleanups = new ArrayList<>();

    public SharedWorkers(int size, ThreadFactory factory) {
        workerThreads = new WorkerThreads(size, factory);
        stopWith(this);
    }

    /** Stops the threads once an object is unreachable. */
    public void stopWith(Object owner) {
        cleanups.add(Cleanup.register(owner, workerThreads::stop));
    }

    @Override
    public void close() {
        for (Cleaner.Cleanable cleanup : cleanups) {
            cleanup.clean();
        }
        workerThreads.awaitStop();
    }
}
