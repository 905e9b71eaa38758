package dev.colonnade.core.relation;

import dev.colonnade.core.Entity;
import dev.colonnade.core.storage.EntityTable;
import dev.colonnade.core.storage.Storage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.IntUnaryOperator;

/** Reads one relation by handle. A dead entity has no edges. */
public record EdgeWalker(EdgeTable table, EntityTable entities) {
    public Optional<Entity> target(Entity source) {
        int target = isAlive(source) ? table.target(source.index()) : EdgeTable.NONE;
        return target == EdgeTable.NONE ? Optional.empty() : Optional.of(entities.entityAt(target));
    }

    public List<Entity> sources(Entity target) {
        return walk(target, table::firstSource, table::nextSource);
    }

    /** Visits every edge, by target. */
    public void forEach(BiConsumer<Entity, Entity> visitor) {
        EdgeTable.Visitor bySlot =
                (source, target) -> visitor.accept(entities.entityAt(source), entities.entityAt(target));
        for (int target = 0; target < entities.slots() && table.size() > 0; target++) {
            table.forEachTo(target, bySlot);
        }
    }

    public List<Entity> ancestors(Entity entity) {
        return walk(entity, table::target, table::target);
    }

    public Entity root(Entity entity) {
        if (!isAlive(entity)) {
            throw Storage.dead(entity.toLong());
        }
        int root = entity.index();
        while (table.target(root) != EdgeTable.NONE) {
            root = table.target(root);
        }
        return entities.entityAt(root);
    }

    public List<Entity> depthFirst(Entity root) {
        return walk(root, table::firstSource, slot -> table.nextBelow(root.index(), slot));
    }

    public List<Entity> breadthFirst(Entity root) {
        List<Entity> found = new ArrayList<>(sources(root));
        for (int i = 0; i < found.size(); i++) {
            found.addAll(sources(found.get(i)));
        }
        return Collections.unmodifiableList(found);
    }

    private List<Entity> walk(Entity start, IntUnaryOperator first, IntUnaryOperator next) {
        List<Entity> found = new ArrayList<>();
        if (isAlive(start)) {
            for (int slot = first.applyAsInt(start.index()); slot != EdgeTable.NONE; slot = next.applyAsInt(slot)) {
                found.add(entities.entityAt(slot));
            }
        }
        return Collections.unmodifiableList(found);
    }

    private boolean isAlive(Entity entity) {
        return entities.locationOf(entity.toLong()) >= 0;
    }
}
