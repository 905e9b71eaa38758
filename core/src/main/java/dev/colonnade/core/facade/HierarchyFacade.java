package dev.colonnade.core.facade;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Hierarchy;
import dev.colonnade.core.Relation;
import java.util.List;
import java.util.Optional;

/** One hierarchy's edges, which go from child to parent. */
public record HierarchyFacade(EdgesFacade edges) implements Hierarchy {
    public HierarchyFacade {
        Relation relation = edges.editor().table().relation;
        if (!relation.isHierarchy()) {
            throw CoreError.INVALID_ARGUMENT.because(
                    "'" + relation.name() + "' is a general relation.", "Use world.edges, or Relation.hierarchy.");
        }
    }

    @Override
    public void attach(Entity child, Entity parent) {
        edges.relate(child, parent);
    }

    @Override
    public boolean detach(Entity child) {
        return edges.unrelate(child);
    }

    @Override
    public void reorder(Entity parent, List<Entity> children) {
        edges.editor().reorder(parent, children);
    }

    @Override
    public Optional<Entity> parent(Entity child) {
        return edges.target(child);
    }

    @Override
    public List<Entity> children(Entity parent) {
        return edges.sources(parent);
    }

    @Override
    public List<Entity> ancestors(Entity entity) {
        return edges.walker().ancestors(entity);
    }

    @Override
    public Entity root(Entity entity) {
        return edges.walker().root(entity);
    }

    @Override
    public List<Entity> descendants(Entity entity) {
        return edges.walker().depthFirst(entity);
    }

    @Override
    public List<Entity> descendantsBreadthFirst(Entity entity) {
        return edges.walker().breadthFirst(entity);
    }
}
