package dev.colonnade.core.mutation;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.change.Access;
import dev.colonnade.core.relation.EdgeTable;
import dev.colonnade.core.relation.EdgeWalker;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;

/** Checks and makes the changes to one relation. */
public record EdgeEditor(EdgeTable table, Access access, Mutator mutator) {
    public void relate(Entity source, Entity target) {
        perform("change an edge", source, target, () -> {
            if (source.equals(target)) {
                throw invalid(source + " cannot point at itself", "Give another target.");
            }
            if (table.target(source.index()) == target.index()) {
                return;
            }
            if (table.relation.isHierarchy() && table.isWithin(source.index(), target.index())) {
                throw invalid(
                        "making " + source + " a child of its descendant " + target + " would close a cycle",
                        "Detach " + target + " first.");
            }
            table.link(source.index(), target.index(), access.tick());
        });
    }

    public boolean unrelate(Entity source) {
        access.storage.guard.checkReachable();
        boolean had = isAlive(source) && table.target(source.index()) != EdgeTable.NONE;
        mutator.perform("change an edge", () -> {
            if (isAlive(source)) {
                table.cut(source.index(), access.tick());
            }
        });
        return had;
    }

    public void reorder(Entity parent, List<Entity> order) {
        List<Entity> children = List.copyOf(Objects.requireNonNull(order, "children"));
        perform("reorder children", parent, parent, () -> {
            List<Entity> current = new EdgeWalker(table, access.storage.entities).sources(parent);
            if (current.size() != children.size() || !new HashSet<>(children).containsAll(current)) {
                throw invalid(
                        "the new order is not one of the " + current.size() + " children of " + parent,
                        "List each child exactly once.");
            }
            children.forEach(child -> table.moveToEnd(child.index()));
        });
    }

    /** Makes a change between two living entities. One that a hook queues is dropped if either dies first. */
    private void perform(String operation, Entity first, Entity second, Runnable change) {
        access.storage.guard.checkReachable();
        mutator.requireAliveOrComing(first.toLong());
        mutator.requireAliveOrComing(second.toLong());
        mutator.perform(operation, () -> {
            if (isAlive(first) && isAlive(second)) {
                change.run();
            }
        });
    }

    private boolean isAlive(Entity entity) {
        return access.storage.entities.locationOf(entity.toLong()) >= 0;
    }

    private ColonnadeException invalid(String detail, String hint) {
        return CoreError.INVALID_EDGE.because("In '" + table.relation.name() + "', " + detail + ".", hint);
    }
}
