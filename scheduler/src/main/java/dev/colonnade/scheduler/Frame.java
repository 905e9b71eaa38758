package dev.colonnade.scheduler;

import dev.colonnade.core.Commands;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Events;
import dev.colonnade.core.Query;
import dev.colonnade.core.Selection;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.run.ReadingFrame;

/**
 * What a system with side effects can do. It is valid only inside the callback that receives it. On workers, each
 * method needs its declaration on the {@link SystemBuilder}.
 */
public sealed interface Frame extends Tick permits ReadingFrame {
    /** Returns the system's commands, which are played back after the phase. */
    Commands commands();

    /** Returns the live result of a query. One with {@code added} or {@code changed} must always be declared. */
    Selection select(Query query);

    /**
     * Replaces a component at once. A worker system can do so only on the entity that it is visiting. Adding one is a
     * structural change, for {@link #commands}.
     */
    void set(Entity entity, Object component);

    /** Adds or replaces the resource of the value's own class. */
    void setResource(Object value);

    /** Emits an event, which is published when the system succeeds. */
    void emit(Object event);

    /** Returns the events of a declared type since the system's last run. */
    <T> Events<T> events(Class<T> type);

    /** Returns the entities that lost a declared component, or were despawned with it, since the system's last run. */
    Events<Entity> removals(Class<?> type);

    /** Returns a declared service. */
    <T> T service(Class<T> type);

    /** Returns one of an entity's random numbers for this run, in [0, 1): what its {@code draw}th randomFloat gives. */
    float randomFloat(Entity entity, int draw);

    /** Adds 1 to a declared reduction. */
    void count(Reduction.OfLong<?> reduction);

    /** Adds a value to a declared reduction. */
    void reduce(Reduction.OfLong<?> reduction, long value);

    /** Adds a value to a declared reduction. */
    void reduce(Reduction.OfDouble<?> reduction, double value);

    /** Adds a value to a declared reduction. */
    <R> void reduce(Reduction.OfValue<R> reduction, R value);

    /** Returns the world, which a worker system may not use. */
    World world();
}
