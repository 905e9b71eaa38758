package dev.colonnade.core;

import dev.colonnade.core.facade.EdgesFacade;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/**
 * The edges of one relation in one world. A source has at most one target. Despawning either end cuts the edge. Editing
 * an edge is a structural change, so a system uses {@link Commands#relate}.
 */
public sealed interface Edges permits EdgesFacade {
    /**
     * Points a source at a target, replacing its edge.
     *
     * @throws ColonnadeException {@link CoreError#DEAD_ENTITY}, or {@link CoreError#INVALID_EDGE} if they are the same
     *     or would close a cycle in a hierarchy
     */
    void relate(Entity source, Entity target);

    /** Removes a source's edge and returns whether it had one. */
    boolean unrelate(Entity source);

    /** Returns a source's target. */
    Optional<Entity> target(Entity source);

    /** Returns the entities that point at a target, oldest edge first, in a list that later edits leave alone. */
    List<Entity> sources(Entity target);

    /** Returns the number of edges. */
    int size();

    /**
     * Visits the source and the target of every edge: by the target's index, and oldest edge first, so that relating them
     * in this order gives the same order of children. Structural changes are refused meanwhile.
     */
    void forEach(BiConsumer<Entity, Entity> visitor);
}
