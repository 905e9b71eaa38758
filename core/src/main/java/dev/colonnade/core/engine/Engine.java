package dev.colonnade.core.engine;

import dev.colonnade.core.change.Access;
import dev.colonnade.core.change.ChangeClock;
import dev.colonnade.core.event.EventStreams;
import dev.colonnade.core.event.Publisher;
import dev.colonnade.core.mutation.EntityWriter;
import dev.colonnade.core.mutation.Expiry;
import dev.colonnade.core.mutation.Mutator;
import dev.colonnade.core.mutation.Observers;
import dev.colonnade.core.mutation.TemplateWriter;
import dev.colonnade.core.prefab.ReferenceCopier;
import dev.colonnade.core.relation.Relations;
import dev.colonnade.core.resource.ResourceStore;
import dev.colonnade.core.selection.Selections;
import dev.colonnade.core.storage.Archetype;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.type.Shapes;
import dev.colonnade.core.view.Cursors;
import dev.colonnade.memory.Cleanup;
import java.lang.ref.Cleaner;
import java.util.HashMap;
import java.util.Map;

/** The parts of one world. */
public final class Engine {
    public final Storage storage;
    public final ChangeClock clock = new ChangeClock();
    public final Relations relations;
    public final ResourceStore resources;
    public final EventStreams streams;
    public final Publisher publisher = new Publisher();

    /** The calling thread's access and cursors. */
    public final Access access;

    public final Cursors cursors;
    public final Mutator mutator;
    public final EntityWriter writer;
    public final TemplateWriter templates;
    public final Observers observers;
    public final Expiry expiry;
    public final Selections selections;
    /** What other modules keep with the world, by class. */
    public final Map<Class<?>, Object> attachments = new HashMap<>();

    public long seed;
    private final Cleaner.Cleanable releaseClasses = Cleanup.register(this, Shapes::releaseUnloadable);

    public Engine(long seed, long memoryBudget, ReferenceCopier references) {
        this.seed = seed;
        storage = new Storage(memoryBudget);
        relations = new Relations(storage);
        resources = new ResourceStore(storage.types);
        streams = new EventStreams(storage);
        access = new Access(storage, clock);
        cursors = new Cursors(access);
        mutator = new Mutator(access, relations, streams);
        writer = new EntityWriter(access, cursors, mutator);
        templates = new TemplateWriter(access, relations, mutator, writer, references);
        observers = new Observers(storage, relations, mutator);
        expiry = new Expiry(access, mutator);
        selections = new Selections(access, cursors, mutator, relations, false);
        storage.types.addUser(storage);
        storage.types.addUser(storage.indexes);
        storage.types.addUser(relations);
        storage.types.addUser(resources);
        storage.types.addUser(streams);
        storage.types.addUser(selections);
    }

    public void clear() {
        mutator.despawnAll(rows -> {
            for (Archetype archetype : storage.archetypes.all()) {
                for (int number = 0; number < archetype.chunkCount(); number++) {
                    rows.add(archetype.chunk(number), null);
                }
            }
        });
    }

    /** Gives back what the parts no longer use, and then what the pool can spare. */
    public void shrink() {
        storage.shrink();
        relations.shrink();
        mutator.runs.shrink();
        templates.shrink();
        streams.shrink();
        storage.pool.shrink();
        if (storage.hasBudget()) {
            storage.scratch.shrink();
        }
    }

    public void close() {
        if (!storage.guard.isClosed()) {
            storage.guard.close();
            storage.pool.close();
            storage.scratch.close();
            releaseClasses.clean();
        }
    }
}
