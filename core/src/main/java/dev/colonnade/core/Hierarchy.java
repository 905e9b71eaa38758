package dev.colonnade.core;

import dev.colonnade.core.facade.HierarchyFacade;
import java.util.List;
import java.util.Optional;

/** A forest with ordered children, of any depth and width. Despawning an entity despawns its descendants first. */
public sealed interface Hierarchy permits HierarchyFacade {
    /** Makes an entity the last child of another, unless that would close a cycle. A current child keeps its place. */
    void attach(Entity child, Entity parent);

    /** Makes an entity a root and returns whether it had a parent. */
    boolean detach(Entity child);

    /** Puts children in another order, which must list each exactly once. */
    void reorder(Entity parent, List<Entity> children);

    /** Returns an entity's parent. */
    Optional<Entity> parent(Entity child);

    /** Returns an entity's children, in order. */
    List<Entity> children(Entity parent);

    /** Returns an entity's parent, grandparent and so on. */
    List<Entity> ancestors(Entity entity);

    /** Returns the last ancestor of a living entity, or the entity itself if it has none. */
    Entity root(Entity entity);

    /** Returns everything below an entity, depth-first, each before its children. */
    List<Entity> descendants(Entity entity);

    /** Returns everything below an entity, level by level. */
    List<Entity> descendantsBreadthFirst(Entity entity);
}
