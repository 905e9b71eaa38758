package dev.colonnade.core;

import dev.colonnade.core.facade.LinksFacade;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;

/**
 * The links of one kind in one world. There is at most one from a source to a target, and despawning either end cuts it.
 * Editing a link or its record is a structural change, so a system uses {@link Commands#link}.
 *
 * <p>An entity's links are in order of the other end's {@linkplain Entity#index index}. A dead entity has none.
 *
 * @param <T> the record that each link carries, or {@code Void}
 */
public sealed interface Links<T> permits LinksFacade {
    /**
     * Links two entities, and returns whether they were not linked before.
     *
     * @throws ColonnadeException {@link CoreError#DEAD_ENTITY}, {@link CoreError#INVALID_EDGE} if they are the same, or
     *     {@link CoreError#INVALID_ARGUMENT} if these links carry a record
     */
    boolean add(Entity source, Entity target);

    /**
     * Links two entities with a record, or replaces their link's, and returns whether they were not linked before.
     *
     * @throws ColonnadeException {@link CoreError#DEAD_ENTITY}, {@link CoreError#INVALID_EDGE} if they are the same, or
     *     {@link CoreError#INVALID_VALUE} if a validator refuses the record
     */
    boolean set(Entity source, Entity target, T value);

    /**
     * Adds many links, all or none, from functions of 0 to {@code count - 1}. For each number, the source's function is
     * called and then the target's. A pair that comes twice is linked once.
     */
    void addAll(int count, IntFunction<Entity> sources, IntFunction<Entity> targets);

    /** As {@link #addAll}, with records. A pair that comes twice keeps its last. */
    void setAll(int count, IntFunction<Entity> sources, IntFunction<Entity> targets, IntFunction<? extends T> values);

    /** Cuts a link, and returns whether there was one. */
    boolean remove(Entity source, Entity target);

    /** Cuts all links from and to an entity. */
    void removeAll(Entity entity);

    /** Cuts every link. */
    void clear();

    /** Returns whether there is a link. */
    boolean has(Entity source, Entity target);

    /** Returns a link's record, or nothing if there is no link or it carries none. */
    Optional<T> find(Entity source, Entity target);

    /** Returns the entities that a source links to, in a list that later edits leave alone. */
    List<Entity> targets(Entity source);

    /** Returns the entities that link to a target, in a list that later edits leave alone. */
    List<Entity> sources(Entity target);

    /** Returns the number of a source's links, in constant time. */
    int countTargets(Entity source);

    /** Returns the number of links to a target, in constant time. */
    int countSources(Entity target);

    /** Returns the number of links. An undirected one counts once. */
    int size();

    /**
     * Visits the source and the target of every link, in order of their indices. An undirected link comes once, with the
     * lower index first. Structural changes are refused meanwhile.
     */
    void forEach(BiConsumer<Entity, Entity> visitor);

    /**
     * As {@link #forEach(BiConsumer)}, with the records.
     *
     * @throws ColonnadeException {@link CoreError#INVALID_ARGUMENT} if these links carry none
     */
    void forEach(ValueVisitor<? super T> visitor);

    /** Receives a link with its record. */
    @FunctionalInterface
    interface ValueVisitor<T> {
        /** Receives one link. */
        void visit(Entity source, Entity target, T value);
    }
}
