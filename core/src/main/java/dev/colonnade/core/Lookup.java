package dev.colonnade.core;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads entities by handle. A world does, and so does a system's tick; a worker system reads only what it declared. It
 * is not sealed only because its subtypes are in two modules: do not implement it, as it may gain methods.
 */
public interface Lookup {
    /**
     * Returns whether the handle's entity exists. In a shuffled or sorted system, one that such a system has asked to
     * despawn counts as dead at once, with its descendants. So it does for {@link #has} and {@link #find}, but
     * {@code get} reads it until the commands are played.
     */
    boolean isAlive(Entity entity);

    /** Returns whether the entity is alive and has the component. */
    boolean has(Entity entity, Class<?> type);

    /**
     * Returns a copy of an entity's component, or a bundle of them.
     *
     * @throws ColonnadeException {@link CoreError#DEAD_ENTITY} or {@link CoreError#MISSING_COMPONENT}
     */
    <T> T get(Entity entity, Class<T> type);

    /** Returns a copy of an entity's component or bundle, or nothing if it is dead or lacks it. */
    <T> Optional<T> find(Entity entity, Class<T> type);

    /**
     * Returns one field, which touches less memory than reading its whole record. It throws as {@link #get(Entity,
     * Class)} does.
     */
    float get(Entity entity, FloatField field);

    /** Returns one field. */
    double get(Entity entity, DoubleField field);

    /** Returns one field. */
    int get(Entity entity, IntField field);

    /** Returns one field. */
    long get(Entity entity, LongField field);

    /** Returns one field. */
    short get(Entity entity, ShortField field);

    /** Returns one field. */
    byte get(Entity entity, ByteField field);

    /** Returns one field. */
    char get(Entity entity, CharField field);

    /** Returns one field. */
    boolean get(Entity entity, BooleanField field);

    /** Returns one field. */
    Entity get(Entity entity, EntityField field);

    /** Returns one field. */
    <E extends Enum<E>> E get(Entity entity, EnumField<E> field);

    /** Returns a field of any type, boxed. */
    default @Nullable Object get(Entity entity, Field field) {
        return field.valueIn(get(entity, field.component()));
    }

    /**
     * Returns the entity whose {@linkplain Component#indexedBy indexed} field has a value, in constant time. It may be
     * {@link Disabled}. Of several, it is the first of {@link #entitiesWith}, and takes as long to find.
     *
     * @param value of the field's type, or a number that converts to it exactly
     * @throws ColonnadeException {@link CoreError#INVALID_ARGUMENT} if the field has no index, or {@link
     *     CoreError#INVALID_VALUE} if it cannot hold the value
     */
    Optional<Entity> entityWith(Field field, @Nullable Object value);

    /** Returns all the entities whose indexed field has a value, in order of {@link Entity#index}, in a new list. */
    List<Entity> entitiesWith(Field field, @Nullable Object value);

    /**
     * Starts a walk over the entities that a source links to, in order of index. Links and their records need no
     * declaring. A dead entity has none.
     */
    <T> Linked<T> linked(Entity source, Link<T> link);

    /** Starts a walk over the entities that link to a target, in order of index. */
    <T> Linked<T> sources(Entity target, Link<T> link);

    /** Starts a walk over the entities whose edge points at a target, oldest edge first. */
    Linked<Void> sources(Entity target, Relation relation);

    /** Starts a walk over an entity's children in the built-in hierarchy, in order. */
    Linked<Void> children(Entity parent);
}
