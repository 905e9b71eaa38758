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
    public void relate(long source, long target) {
        requireBoth(source, target);
        if (mutator.isDeferring("change an edge")) {
            mutator.despawner.noteMove(table, (int) source, (int) target);
            perform("change an edge", source, target, () -> link(source, target));
        } else {
            link(source, target);
            mutator.hooks.settle();
        }
    }

    public boolean unrelate(long source) {
        access.storage.guard.checkReachable();
        boolean had = isAlive(source) && table.target((int) source) != EdgeTable.NONE;
        if (mutator.isDeferring("change an edge")) {
            if (had) {
                mutator.despawner.noteMove(table, (int) source, EdgeTable.NONE);
            }
            mutator.hooks.deferred.add(() -> unrelate(source));
        } else if (had) {
            mutator.edgeHooks.cutting(table, (int) source, table.target((int) source));
            table.cut((int) source, access.tick());
            mutator.hooks.settle();
        }
        return had;
    }

    public void reorder(Entity parent, List<Entity> order) {
        List<Entity> children = List.copyOf(Objects.requireNonNull(order, "children"));
        requireBoth(parent.toLong(), parent.toLong());
        perform("reorder children", parent.toLong(), parent.toLong(), () -> {
            List<Entity> current = new EdgeWalker(table, access.storage.entities).sources(parent);
            if (current.size() != children.size() || !new HashSet<>(children).containsAll(current)) {
                throw invalid(
                        "the new order is not one of the " + current.size() + " children of " + parent,
                        "List each child exactly once.");
            }
            children.forEach(child -> table.moveToEnd(child.index()));
            table.noteReordering(parent.index());
        });
    }

    private void link(long source, long target) {
        if (source == target) {
            throw invalid(Entity.fromLong(source) + " cannot point at itself", "Give another target.");
        }
        if (table.target((int) source) == (int) target) {
            return;
        }
        if (table.relation.isHierarchy() && table.isWithin((int) source, (int) target)) {
            throw invalid(
                    "making " + Entity.fromLong(source) + " a child of its descendant " + Entity.fromLong(target)
                            + " would close a cycle",
                    "Detach " + Entity.fromLong(target) + " first.");
        }
        if (mutator.edgeHooks.watches(table) && table.hasTargets((int) source)) {
            table.reserve((int) source, (int) target);
            mutator.edgeHooks.cutting(table, (int) source, table.target((int) source));
        }
        table.link((int) source, (int) target, access.tick());
        mutator.edgeHooks.related(table, (int) source, (int) target);
    }

    private void requireBoth(long first, long second) {
        access.storage.guard.checkReachable();
        mutator.requireAliveOrComing(first);
        mutator.requireAliveOrComing(second);
    }

    /** Makes a change between two entities. One that a hook asks for is dropped if either dies first. */
    private void perform(String operation, long first, long second, Runnable change) {
        mutator.perform(operation, () -> {
            if (isAlive(first) && isAlive(second)) {
                change.run();
            }
        });
    }

    private boolean isAlive(long handle) {
        return access.storage.entities.locationOf(handle) >= 0;
    }

    private ColonnadeException invalid(String detail, String hint) {
        return CoreError.INVALID_EDGE.because("In '" + table.relation.name() + "', " + detail + ".", hint);
    }
}
