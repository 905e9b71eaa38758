package dev.colonnade.core.system;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Events;
import dev.colonnade.core.Query;
import dev.colonnade.core.Subscription;
import dev.colonnade.core.change.SystemState;
import dev.colonnade.core.engine.Engine;
import dev.colonnade.core.event.EventReader;
import dev.colonnade.core.event.EventStream;
import dev.colonnade.core.query.Conditions;
import dev.colonnade.core.query.Matcher;
import dev.colonnade.core.query.QuerySpec;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.Layout;
import dev.colonnade.core.type.Shapes;
import dev.colonnade.core.type.TypeUser;
import dev.colonnade.memory.Bits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Binds one system to a world: what it declared, its places in event streams, and the transaction of its run. */
public final class SystemBinding implements TypeUser {
    /** Where a system runs. */
    public enum Mode {
        CALLING_THREAD,
        /** On any one worker. */
        WORKER,
        /** On all workers, a chunk at a time. */
        SPLIT
    }

    public final SeenChanges seen;

    public final SystemState systemState;
    public final Engine engine;
    private final WorldInternals internals;
    private final Map<Class<?>, EventReader<?>> eventReaders = new HashMap<>();
    private final Map<Class<?>, EventReader<Entity>> removalReaders = new HashMap<>();
    private final List<EventReader<?>> readers = new ArrayList<>();

    /** The classes that the declarations name, with bundles taken apart. */
    private final Set<Class<?>> declared = new HashSet<>();

    private final Subscription typeUse;

    SystemBinding(WorldInternals internals, SystemState systemState, Mode mode) {
        this.internals = internals;
        this.engine = internals.engine;
        this.systemState = systemState;
        this.seen = new SeenChanges(engine, systemState);
        var _ = engine.storage.types.fixIdentity();
        systemState.split = mode == Mode.SPLIT;
        this.typeUse = engine.storage.types.addUser(this);
    }

    /** Says whether a failure undoes writes, and whether structural changes may bypass commands. */
    public void rollback(boolean writes, boolean direct) {
        systemState.undoesWrites = writes;
        systemState.direct = direct;
    }

    /** Says that the system is called for one entity at a time, in no stated order. */
    public void visitsEntities() {
        systemState.perEntity = true;
    }

    public boolean isSharded() {
        return internals.sharding != null;
    }

    /** Returns whether each shard does a part of the system's work, and not all of it. */
    public boolean isSplitOverShards() {
        return isSharded() && systemState.split;
    }

    /** Gives a shard the copies that the system will read. It comes before the system's group begins. */
    public void prepareHalo() {
        Objects.requireNonNull(internals.sharding).prepare(systemState);
    }

    /** Returns every shard's part of a result. */
    public List<byte[]> gather(byte[] own) {
        return Objects.requireNonNull(internals.sharding).gather(own);
    }

    public boolean hasIdentities() {
        return engine.storage.identities.areUsed();
    }

    /** Returns whether the system declares that it writes the identity. */
    public boolean writesIdentity() {
        ComponentType identity = engine.storage.types.identity();
        return identity != null && systemState.writes.has(identity.id);
    }

    public void reads(Class<?> type) {
        systemState.reads = systemState.reads.union(ids(type));
    }

    /** Writing implies reading. */
    public void writes(Class<?> type) {
        reads(type);
        systemState.writes = systemState.writes.union(ids(type));
    }

    public void looksUp(Class<?> type) {
        systemState.lookups = systemState.lookups.union(ids(type));
    }

    public void readsResource(Class<?> type) {
        declared.add(type);
        systemState.readsResources = systemState.readsResources.with(engine.resources.of(type).id);
    }

    public void writesResource(Class<?> type) {
        declared.add(type);
        systemState.writesResources = systemState.writesResources.with(engine.resources.of(type).id);
    }

    /** Declares a resource that the system's result is stored in after its tasks, which themselves cannot touch it. */
    public void produces(Class<?> resource) {
        declared.add(resource);
        systemState.produces = systemState.produces.with(engine.resources.of(resource).id);
    }

    public void emits(Class<?> type) {
        declared.add(type);
        systemState.emits = systemState.emits.with(engine.streams.of(Shapes.layout(type)).id);
    }

    public void readsEvents(Class<?> type) {
        declared.add(type);
        EventStream stream = engine.streams.of(Shapes.layout(type));
        systemState.readsEvents = systemState.readsEvents.with(stream.id);
        eventReaders.computeIfAbsent(type, _ -> subscribe(stream, type));
    }

    public void readsRemovals(Class<?> type) {
        declared.add(type);
        ComponentType component = engine.storage.types.component(type);
        seen.watchRemovals(
                component,
                removalReaders.computeIfAbsent(
                        type, _ -> subscribe(engine.streams.removalsOf(component), Entity.class)));
    }

    /** Declares a query that the system selects. In a split system it reads other entities' rows, like a lookup. */
    public void selects(Query query) {
        Conditions conditions = declare(query).conditions;
        systemState.queries.add(query);
        if (systemState.split) {
            systemState.lookups = systemState.lookups.union(conditions.readable).union(conditions.consulted);
        }
    }

    /** Returns the names of the components that the system declares it writes. */
    public List<String> writtenComponents() {
        return systemState.writes.stream().mapToObj(this::componentName).toList();
    }

    public void begin() {
        engine.clock.begin(systemState);
        seen.begin();
        engine.storage.indexes.runStarting();
        if (engine.storage.hasBudget()) {
            systemState.scratchBytes.set(0);
            systemState.scratchLimit = engine.storage.pool.unusedBytes();
        }
        for (int i = 0; i < readers.size(); i++) {
            readers.get(i).open();
        }
    }

    /** Brings the indexes among the declared resources and lookups up to date, which workers cannot do. It may fail the run. */
    public void shareIndexes() {
        if (engine.storage.guard.replicated) {
            engine.storage.guard.replicating(false, this::shareIndexes);
            return;
        }
        engine.storage.indexes.share(systemState.readsResources);
        engine.storage.indexes.share(systemState.writesResources);
        engine.storage.fieldIndexes.share(systemState.lookups);
    }

    /** Names what the current run was given to read, such as "Hit events (3)". It is empty if there is nothing. */
    public String describeOpenEvents() {
        return readers.stream()
                .filter(reader -> reader.openCount() > 0)
                .map(reader -> reader.stream.description + " (" + reader.openCount() + ")")
                .collect(Collectors.joining(" and "));
    }

    /** Stores the run's result in a resource that it {@link #produces}. */
    public void produce(Class<?> resource, Object value) {
        engine.resources.of(resource).set(value, systemState);
    }

    /** Keeps what the run did. It can throw for lack of memory, and must then be followed by {@link #abort}. */
    public void commit() {
        if (seen.mustRepeatRun()) {
            // The body caught the exception that stopped its write.
            systemState.noteWrite();
        }
        if (engine.storage.hasBudget() && systemState.scratchBytes.get() > systemState.scratchLimit) {
            throw engine.storage.scratchRefusal(systemState.scratchBytes.get() - systemState.scratchLimit);
        }
        if (internals.sharding != null) {
            internals.sharding.committing(systemState);
        }
        engine.publisher.reserve(systemState);
        seen.confirm();
        systemState.succeed();
        engine.storage.indexes.runEnded(systemState.ordered ? Bits.EMPTY : systemState.writes);
        closeReaders(true);
    }

    /** Undoes the run. */
    public void abort() {
        closeReaders(false);
        if (internals.sharding != null) {
            internals.sharding.fail();
        }
        if (!internals.isClosed()) {
            // The calling thread's journal comes last: it may have written a row before a worker did.
            internals
                    .threadContexts
                    .reversed()
                    .forEach(threadContext -> threadContext.access.journal.undo(systemState));
            systemState.fail();
            engine.storage.indexes.runFailed();
        }
        systemState.failed = true;
    }

    /** Has the world keep this system's events at the end of this frame, however many they are. */
    public void keepEvents() {
        for (int i = 0; i < readers.size(); i++) {
            readers.get(i).waiting = true;
        }
    }

    /** Has the world keep the components that last a frame and that this system names, at the end of this frame. */
    public void keepShortLived() {
        engine.expiry.spare(declared);
    }

    /** Returns, once for each loss, the error for lost events of a type that was given no capacity. */
    public @Nullable ColonnadeException takeLostEvents() {
        StringJoiner losses = null;
        String example = "";
        for (int i = 0; i < readers.size(); i++) {
            long lost = readers.get(i).takeUnexpectedLoss();
            if (lost > 0) {
                losses = losses == null ? new StringJoiner(" and ") : losses;
                losses.add(lost + " " + readers.get(i).stream.description);
                example = readers.get(i).stream.layout.type().getSimpleName();
            }
        }
        if (losses == null) {
            return null;
        }
        keepEvents();
        return CoreError.EVENTS_LOST.because(
                "It lost " + losses + " while it was switched off, paused or failing. Its next run gets the rest.",
                "Let it run in every frame, or allow the loss with world.define(Event.of(" + example
                        + ".class).withCapacity(n)).");
    }

    @Override
    public Optional<String> useOf(Class<?> type) {
        return declared.contains(type) ? Optional.of("Remove the system '" + systemState.name + "'") : Optional.empty();
    }

    /** Stops the world from keeping events for this system. */
    public void retire() {
        typeUse.unsubscribe();
        seen.retire();
        for (var reader : readers) {
            reader.stream.readers.remove(reader);
        }
    }

    /** Adds a query's own access to the declarations, and starts tracking what it asks about. */
    public Matcher declare(Query query) {
        ((QuerySpec) query).classes().forEach(this::noteComponents);
        Matcher matcher = new Matcher(engine.storage, engine.relations, query);
        matcher.conditions.startTracking();
        seen.watch(matcher.conditions);
        systemState.reads = systemState.reads.union(matcher.conditions.readable).union(matcher.conditions.consulted);
        systemState.writes = systemState.writes.union(matcher.conditions.writable);
        return matcher;
    }

    @SuppressWarnings("unchecked") // Each reader is stored under its event class.
    <T> Events<T> events(Class<T> type) {
        return (Events<T>) require(eventReaders.get(type), "read the events ", type, "readsEvents");
    }

    Events<Entity> removals(Class<?> type) {
        return require(removalReaders.get(type), "read the removals of ", type, "readsRemovals");
    }

    private <R> R require(@Nullable R reader, String verb, Class<?> type, String setting) {
        if (reader == null) {
            String name = Objects.requireNonNull(type, "type").getSimpleName();
            throw systemState.undeclared(verb + name, "." + setting + "(" + name + ".class)", engine.storage.types);
        }
        return reader;
    }

    private <T> EventReader<T> subscribe(EventStream stream, Class<T> type) {
        EventReader<T> reader = new EventReader<>(stream, type, engine.storage.guard);
        stream.readers.add(reader);
        readers.add(reader);
        return reader;
    }

    private void closeReaders(boolean succeeded) {
        for (int i = 0; i < readers.size(); i++) {
            readers.get(i).close(succeeded);
        }
    }

    private void noteComponents(Class<?> type) {
        for (Layout layout : Shapes.of(type).layouts()) {
            declared.add(layout.type());
        }
    }

    private Bits ids(Class<?> type) {
        noteComponents(type);
        return Conditions.ids(engine.storage.types.expand(type));
    }

    public String componentName(int id) {
        return engine.storage.types.components().get(id).name();
    }
}
