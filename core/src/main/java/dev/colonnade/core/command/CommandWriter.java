package dev.colonnade.core.command;

import static dev.colonnade.core.type.PackedValues.ABSENT;

import dev.colonnade.core.Commands;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Link;
import dev.colonnade.core.Prefab;
import dev.colonnade.core.Relation;
import dev.colonnade.core.World;
import dev.colonnade.core.mutation.EntityWriter;
import dev.colonnade.core.mutation.Observers;
import dev.colonnade.core.mutation.WritePlan;
import dev.colonnade.core.type.Handles;
import dev.colonnade.core.type.InlineBarrier;
import dev.colonnade.core.type.PackedValues;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Records commands. A subclass says when that is allowed, and when they are played. Components are packed at once, and
 * what is wrong with one is kept as the command's failure.
 */
public abstract sealed class CommandWriter implements Commands permits StandaloneBuffer, SystemCommands {
    private static final MethodHandle RECORD_VALUES =
            InlineBarrier.neverInlined(MethodHandles.lookup(), "recordValues");

    CommandLog log = new CommandLog();

    private final PackedValues packed;
    private final EntityWriter writer;

    /** Takes the writer of the thread that records. */
    CommandWriter(EntityWriter writer) {
        this.packed = writer.packed;
        this.writer = writer;
    }

    /** Throws if this thread may not use the writer now. */
    abstract void checkUsable();

    /** Comes just before each command is added, and throws if it cannot be. */
    abstract void beforeRecording();

    /** Comes after a despawn was recorded. */
    void despawning(long handle) {}

    /** Comes after a command was recorded that points an edge at a target, or at no entity to cut it. */
    void relating(long source, Relation relation, long target) {}

    /** May add an identity to the values of a spawn. */
    void identify(PackedValues values, int from) {}

    /** Returns the handle of an entity to come. */
    abstract long claim();

    @Override
    public final Entity spawn(Object... components) {
        return Entity.fromLong(recordSpawn(Command.SPAWN, null, components));
    }

    @Override
    public final Entity spawn(Record first, Object second) {
        return Entity.fromLong(recordSpawn(Command.SPAWN, first, second, ABSENT, ABSENT, ABSENT, ABSENT));
    }

    @Override
    public final Entity spawn(Record first, Object second, Object third) {
        return Entity.fromLong(recordSpawn(Command.SPAWN, first, second, third, ABSENT, ABSENT, ABSENT));
    }

    @Override
    public final Entity spawn(Record first, Object second, Object third, Object fourth) {
        return Entity.fromLong(recordSpawn(Command.SPAWN, first, second, third, fourth, ABSENT, ABSENT));
    }

    @Override
    public final Entity spawn(Record first, Object second, Object third, Object fourth, Object fifth) {
        return Entity.fromLong(recordSpawn(Command.SPAWN, first, second, third, fourth, fifth, ABSENT));
    }

    @Override
    public final Entity spawn(Record first, Object second, Object third, Object fourth, Object fifth, Object sixth) {
        return Entity.fromLong(recordSpawn(Command.SPAWN, first, second, third, fourth, fifth, sixth));
    }

    @Override
    public final void spawnLater(Object... components) {
        recordSpawn(Command.SPAWN_LATER, null, components);
    }

    @Override
    public final void spawnLater(Record first, Object second) {
        recordSpawnLater(first, second, ABSENT, ABSENT, ABSENT, ABSENT);
    }

    @Override
    public final void spawnLater(Record first, Object second, Object third) {
        recordSpawnLater(first, second, third, ABSENT, ABSENT, ABSENT);
    }

    @Override
    public final void spawnLater(Record first, Object second, Object third, Object fourth) {
        recordSpawnLater(first, second, third, fourth, ABSENT, ABSENT);
    }

    @Override
    public final void spawnLater(Record first, Object second, Object third, Object fourth, Object fifth) {
        recordSpawnLater(first, second, third, fourth, fifth, ABSENT);
    }

    @Override
    public final void spawnLater(Record first, Object second, Object third, Object fourth, Object fifth, Object sixth) {
        recordSpawnLater(first, second, third, fourth, fifth, sixth);
    }

    @Override
    public final void spawnLater(Consumer<Entity> onSpawn, Object... components) {
        Objects.requireNonNull(onSpawn, "onSpawn");
        recordSpawn(Command.SPAWN_AND_CALL, null, components);
        log.setCallback(onSpawn);
    }

    @Override
    public final Entity spawn(Prefab prefab, Object... overrides) {
        return Entity.fromLong(recordSpawn(Command.SPAWN, Objects.requireNonNull(prefab, "prefab"), overrides));
    }

    @Override
    public final void spawnLater(Prefab prefab, Object... overrides) {
        recordSpawn(Command.SPAWN_LATER, Objects.requireNonNull(prefab, "prefab"), overrides);
    }

    @Override
    public final void spawnLater(Consumer<Entity> onSpawn, Prefab prefab, Object... overrides) {
        Objects.requireNonNull(onSpawn, "onSpawn");
        recordSpawn(Command.SPAWN_AND_CALL, Objects.requireNonNull(prefab, "prefab"), overrides);
        log.setCallback(onSpawn);
    }

    @Override
    public final Entity copy(Entity entity, Object... overrides) {
        return Entity.fromLong(recordSpawn(Command.SPAWN, Objects.requireNonNull(entity, "entity"), overrides));
    }

    @Override
    public final void copyLater(Consumer<Entity> onSpawn, Entity entity, Object... overrides) {
        Objects.requireNonNull(onSpawn, "onSpawn");
        recordSpawn(Command.SPAWN_AND_CALL, Objects.requireNonNull(entity, "entity"), overrides);
        log.setCallback(onSpawn);
    }

    @Override
    public final void despawn(Entity entity) {
        long handle = Objects.requireNonNull(entity, "entity").toLong();
        record(Command.DESPAWN, null, handle);
        despawning(handle);
    }

    @Override
    public final void set(Entity entity, Object component) {
        long handle = Objects.requireNonNull(entity, "entity").toLong();
        Objects.requireNonNull(component, "component");
        checkUsable();
        int from = packed.size();
        Throwable failure = null;
        try {
            packed.add(component);
        } catch (Throwable e) {
            failure = e;
        }
        recordPacked(Command.SET, null, handle, from, failure);
    }

    @Override
    public final void remove(Entity entity, Class<?> type) {
        long handle = Objects.requireNonNull(entity, "entity").toLong();
        record(Command.REMOVE, Objects.requireNonNull(type, "type"), handle);
    }

    @Override
    public final <T> void update(Entity entity, Class<T> type, UnaryOperator<T> function) {
        Objects.requireNonNull(entity, "entity");
        Objects.requireNonNull(type, "type");
        Objects.requireNonNull(function, "function");
        record(Command.UPDATE, type, entity.toLong());
        log.setCallback(function);
    }

    @Override
    public final void relate(Entity source, Relation relation, Entity target) {
        Objects.requireNonNull(source, "source");
        Objects.requireNonNull(relation, "relation");
        Objects.requireNonNull(target, "target");
        record(Command.RELATE, relation, source.toLong());
        log.setTarget(target.toLong());
        relating(source.toLong(), relation, target.toLong());
    }

    @Override
    public final void unrelate(Entity source, Relation relation) {
        Objects.requireNonNull(source, "source");
        record(Command.UNRELATE, Objects.requireNonNull(relation, "relation"), source.toLong());
        relating(source.toLong(), relation, Entity.NONE.toLong());
    }

    @Override
    public final void trigger(Entity entity, Object event) {
        recordTrigger(entity, event, null);
    }

    @Override
    public final void trigger(Entity entity, Object event, Relation hierarchy) {
        recordTrigger(entity, event, Objects.requireNonNull(hierarchy, "hierarchy"));
    }

    @Override
    public final void link(Entity source, Link<Void> link, Entity target) {
        recordLink(Command.LINK, source, link, target);
        log.setCallback(Optional.empty());
    }

    @Override
    public final <T> void link(Entity source, Link<T> link, Entity target, T value) {
        Objects.requireNonNull(value, "value");
        recordLink(Command.LINK, source, link, target);
        log.setCallback(Optional.of(value));
    }

    @Override
    public final void unlink(Entity source, Link<?> link, Entity target) {
        recordLink(Command.UNLINK, source, link, target);
    }

    @Override
    public final void run(Consumer<World> action) {
        Objects.requireNonNull(action, "action");
        record(Command.RUN, null, 0);
        log.setCallback(action);
    }

    private void recordTrigger(Entity entity, Object event, @Nullable Relation hierarchy) {
        Observers.check(event, hierarchy);
        record(
                Command.TRIGGER,
                hierarchy,
                Objects.requireNonNull(entity, "entity").toLong());
        log.setCallback(event);
    }

    private void recordLink(Command kind, Entity source, Link<?> link, Entity target) {
        Objects.requireNonNull(source, "source");
        Objects.requireNonNull(link, "link");
        Objects.requireNonNull(target, "target");
        record(kind, link, source.toLong());
        log.setTarget(target.toLong());
    }

    /** The compiler also chooses the forms for a few components when the callback is a record. */
    @SuppressWarnings("unchecked")
    private void recordSpawnLater(
            Object first, Object second, Object third, Object fourth, Object fifth, Object sixth) {
        // An instanceof would tell the JIT the usual class, whose code would make this method too large to inline.
        if (Consumer.class.isInstance(first)) {
            spawnLater((Consumer<Entity>) first, given(second, third, fourth, fifth, sixth));
        } else {
            recordSpawn(Command.SPAWN_LATER, first, second, third, fourth, fifth, sixth);
        }
    }

    private static Object[] given(Object... values) {
        return Arrays.stream(values).filter(value -> value != ABSENT).toArray();
    }

    private long recordSpawn(
            Command kind, Object first, Object second, Object third, Object fourth, Object fifth, Object sixth) {
        Objects.requireNonNull(first, "components");
        Objects.requireNonNull(second, "components");
        Objects.requireNonNull(third, "components");
        Objects.requireNonNull(fourth, "components");
        Objects.requireNonNull(fifth, "components");
        Objects.requireNonNull(sixth, "components");
        checkUsable();
        int from = packed.size();
        Throwable failure = null;
        try {
            packed.addUpToSix(first, second, third, fourth, fifth, sixth);
        } catch (Throwable e) {
            failure = e;
        }
        return recordPacked(kind, null, EntityWriter.UNCLAIMED, from, failure);
    }

    /** The components override those of a {@link Instance#model}, if there is one. */
    private long recordSpawn(Command kind, @Nullable Object model, Object[] components) {
        for (Object component : Objects.requireNonNull(components, "components")) {
            Objects.requireNonNull(component, "components");
        }
        checkUsable();
        int from = packed.size();
        Throwable failure = null;
        try {
            packed.addAll(components);
        } catch (Throwable e) {
            failure = e;
        }
        return recordPacked(kind, model, EntityWriter.UNCLAIMED, from, failure);
    }

    private long recordPacked(
            Command kind, @Nullable Object model, long entity, int from, @Nullable Throwable failure) {
        try {
            return (long) RECORD_VALUES.invokeExact(this, kind, model, entity, from, failure);
        } catch (Throwable e) {
            throw Handles.unchecked(e);
        }
    }

    @SuppressWarnings("UnusedMethod") // Called through RECORD_VALUES.
    private long recordValues(
            Command kind, @Nullable Object model, long entity, int from, @Nullable Throwable failure) {
        try {
            if (failure == null && !kind.aimed) {
                identify(packed, from);
            }
            Object subject = failure != null
                    ? failure
                    : model == null ? writer.planOf(from) : instanceOf(model, writer.planOf(from));
            beforeRecording();
            long handle = kind == Command.SPAWN ? claim() : entity;
            log.add(kind, subject, handle).values.append(packed, from);
            return handle;
        } finally {
            packed.truncate(from);
        }
    }

    /** Neighbours with one subject form a run. */
    @SuppressWarnings("ReferenceEquality")
    private Instance instanceOf(Object model, WritePlan overrides) {
        return log.lastSubject() instanceof Instance last && last.model() == model && last.overrides() == overrides
                ? last
                : new Instance(model, overrides);
    }

    private void record(Command kind, @Nullable Object subject, long entity) {
        checkUsable();
        beforeRecording();
        log.add(kind, subject, entity);
    }
}
