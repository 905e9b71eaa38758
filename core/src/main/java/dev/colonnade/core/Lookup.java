package dev.colonnade.core;

import java.util.Optional;

/** Reads entities by handle. A world does, and so does a system's tick. Users do not implement it. */
public interface Lookup {
    /** Returns whether the handle's entity exists. */
    boolean isAlive(Entity entity);

    /** Returns whether the entity is alive and has the component. */
    boolean has(Entity entity, Class<?> type);

    /**
     * Returns a copy of an entity's component, or a bundle of them.
     *
     * @throws ColonnadeException if the entity is dead or lacks the component
     */
    <T> T get(Entity entity, Class<T> type);

    /** Returns a copy of an entity's component or bundle, or nothing if it is dead or lacks it. */
    <T> Optional<T> find(Entity entity, Class<T> type);

    /** Returns one field, which touches less memory than reading its whole record. */
    float get(Entity entity, FloatField field);

    /** Returns one field. */
    double get(Entity entity, DoubleField field);

    /** Returns one field. */
    int get(Entity entity, IntField field);

    /** Returns one field. */
    long get(Entity entity, LongField field);
}
