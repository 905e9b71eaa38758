package dev.colonnade.scheduler.worker;

import dev.colonnade.memory.Cleanup;
import dev.colonnade.scheduler.WorkerPool;
import java.lang.ref.Cleaner;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadFactory;

/** Owns a crew, and stops it on becoming unreachable. The crew itself never does, because its threads refer to it. */
public final class CrewPool implements WorkerPool {
    public final Crew crew;
    private final List<Cleaner.Cleanable> cleanups = new ArrayList<>();

    public CrewPool(int size, ThreadFactory factory) {
        crew = new Crew(size, factory);
        stopWith(this);
    }

    /** Stops the threads once an object is unreachable. */
    public void stopWith(Object owner) {
        cleanups.add(Cleanup.register(owner, crew::stop));
    }

    @Override
    public void close() {
        cleanups.forEach(Cleaner.Cleanable::clean);
        crew.awaitStop();
    }
}
