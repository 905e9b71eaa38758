package dev.colonnade.core;

import dev.colonnade.core.facade.HierarchyFacade;
import java.util.List;
import java.util.Optional;

/**
 * A forest with ordered children, of any depth and width. Despawning an entity despawns its descendants first.
 *
 * <p>Editing it is a structural change, so a system uses {@link Commands#relate}. The lists are copies, and a dead
 * entity has no parent and no children.
 */
public sealed interface Hierarchy permits HierarchyFacade {
    /**
     * Makes an entity the last child of another. A current child keeps its place.
     *
     * @throws ColonnadeException {@link CoreError#DEAD_ENTITY}, or {@link CoreError#INVALID_EDGE} if that would close a
     *     cycle
     */
    void attach(Entity child, Entity parent);

    /** Makes an entity a root and returns whether it had a parent. */
    boolean detach(Entity child);

    /**
     * Puts children in another order.
     *
     * @throws ColonnadeException {@link CoreError#INVALID_EDGE} unless it lists each child exactly once
     */
    void reorder(Entity parent, List<Entity> children);

    /** Returns an entity's parent. */
    Optional<Entity> parent(Entity child);

    /** Returns an entity's children, in order. */
    List<Entity> children(Entity parent);

    /** Returns an entity's parent, grandparent and so on. */
    List<Entity> ancestors(Entity entity);

    /**
     * Returns the last ancestor of an entity, or the entity itself if it has none.
     *
     * @throws ColonnadeException {@link CoreError#DEAD_ENTITY} if it is not alive
     */
    Entity root(Entity entity);

    /** Returns everything below an entity, depth-first, each before its children. */
    List<Entity> descendants(Entity entity);

    /** Returns everything below an entity, level by level. */
    List<Entity> descendantsBreadthFirst(Entity entity);
}
