package dev.colonnade.core;

import dev.colonnade.core.command.CommandWriter;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * Changes to make later, in the order given. A system's commands are played back after its phase, and dropped if it
 * fails. One aimed at a dead entity is skipped and counted. One that fails does not stop the others. A system's
 * commands are valid only inside the callback that asked for them.
 *
 * <p>The forms of {@code spawn} and {@code spawnLater} for two to six components do the same as those for any number,
 * and let the JIT keep the records off the heap.
 */
public sealed interface Commands permits CommandBuffer, CommandWriter {
    /** Returns the handle of an entity that comes alive at playback. Worker systems use {@code spawnLater}. */
    Entity spawn(Object... components);

    /** As {@link #spawn(Object...)}, with two components or bundles. */
    Entity spawn(Record first, Object second);

    /** As {@link #spawn(Object...)}, with three components or bundles. */
    Entity spawn(Record first, Object second, Object third);

    /** As {@link #spawn(Object...)}, with four components or bundles. */
    Entity spawn(Record first, Object second, Object third, Object fourth);

    /** As {@link #spawn(Object...)}, with five components or bundles. */
    Entity spawn(Record first, Object second, Object third, Object fourth, Object fifth);

    /** As {@link #spawn(Object...)}, with six components or bundles. */
    Entity spawn(Record first, Object second, Object third, Object fourth, Object fifth, Object sixth);

    /** Spawns an entity whose handle is chosen at playback. */
    void spawnLater(Object... components);

    /** As {@link #spawnLater(Object...)}, with two components or bundles. */
    void spawnLater(Record first, Object second);

    /** As {@link #spawnLater(Object...)}, with three components or bundles. */
    void spawnLater(Record first, Object second, Object third);

    /** As {@link #spawnLater(Object...)}, with four components or bundles. */
    void spawnLater(Record first, Object second, Object third, Object fourth);

    /** As {@link #spawnLater(Object...)}, with five components or bundles. */
    void spawnLater(Record first, Object second, Object third, Object fourth, Object fifth);

    /** As {@link #spawnLater(Object...)}, with six components or bundles. */
    void spawnLater(Record first, Object second, Object third, Object fourth, Object fifth, Object sixth);

    /** Spawns an entity whose handle is chosen at playback, and then passed to a callback. */
    void spawnLater(Consumer<Entity> onSpawn, Object... components);

    /** Spawns a prefab, and returns the handle of its root. It is skipped if it points an edge at a dead entity. */
    Entity spawn(Prefab prefab, Object... overrides);

    /** Spawns a prefab whose handles are chosen at playback. */
    void spawnLater(Prefab prefab, Object... overrides);

    /** Spawns a prefab whose handles are chosen at playback, and then passes its root to a callback. */
    void spawnLater(Consumer<Entity> onSpawn, Prefab prefab, Object... overrides);

    /** Returns the handle of a {@linkplain World#copy copy} of an entity as it is at playback. */
    Entity copy(Entity entity, Object... overrides);

    /** Copies an entity at playback, for worker systems, and then passes the copy to a callback. */
    void copyLater(Consumer<Entity> onSpawn, Entity entity, Object... overrides);

    /** Despawns an entity and its descendants. */
    void despawn(Entity entity);

    /** Adds or replaces a component, or each of a bundle's. */
    void set(Entity entity, Object component);

    /** Removes a component, or each of a bundle's. */
    void remove(Entity entity, Class<?> type);

    /** Replaces a component by a function of its value at playback, so that two updates of one entity both count. */
    <T> void update(Entity entity, Class<T> type, UnaryOperator<T> function);

    /** Points a source's edge at a target; in a hierarchy, a child's at its parent. */
    void relate(Entity source, Relation relation, Entity target);

    /** Removes a source's edge. */
    void unrelate(Entity source, Relation relation);

    /** Links two entities, unless they are linked. */
    void link(Entity source, Link<Void> link, Entity target);

    /** Links two entities with a record, or replaces their link's. */
    <T> void link(Entity source, Link<T> link, Entity target, T value);

    /** Cuts a link, if there is one. */
    void unlink(Entity source, Link<?> link, Entity target);

    /** Calls the observers of an event at an entity. */
    void trigger(Entity entity, Object event);

    /** Triggers an event at an entity and then at each of its ancestors, until an observer stops it. */
    void trigger(Entity entity, Object event, Relation hierarchy);

    /** Runs any code on the world. */
    void run(Consumer<World> action);
}
