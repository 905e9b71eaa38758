package dev.colonnade.core.command;

import dev.colonnade.core.Relation;
import dev.colonnade.core.relation.EdgeTable;
import dev.colonnade.core.relation.Relations;
import dev.colonnade.core.storage.Indexes;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.type.Handles;
import dev.colonnade.core.type.InlineBarrier;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.Set;

/** {@linkplain Indexes#hide Hides} all that a despawn by an ordered system is going to take: an entity and its descendants. */
final class DespawnHider {
    // Inlined, the upkeep of the indexes would use up the JIT's budget for the system's own code.
    private static final MethodHandle HIDE = InlineBarrier.neverInlined(MethodHandles.lookup(), "hideSubtree");

    private record Child(Relation hierarchy, long handle) {}

    private final Storage storage;
    private final Relations relations;

    /** The children that a command takes from their parent, which therefore outlive it. */
    private final Set<Child> leaving = new HashSet<>();

    DespawnHider(Storage storage, Relations relations) {
        this.storage = storage;
        this.relations = relations;
    }

    /** Takes note of a command that cuts an edge, or points it at a target. */
    void noteMove(long source, Relation relation, long target) {
        EdgeTable edges = relation.isHierarchy() ? relations.peek(relation) : null;
        if (edges == null || storage.entities.locationOf(source) < 0) {
            return;
        }
        int parent = edges.target((int) source);
        if (parent != EdgeTable.NONE && storage.entities.handleAt(parent) == target) {
            leaving.remove(new Child(relation, source));
        } else {
            leaving.add(new Child(relation, source));
        }
    }

    void hide(long handle) {
        try {
            HIDE.invokeExact(this, handle);
        } catch (Throwable e) {
            throw Handles.unchecked(e);
        }
    }

    void clear() {
        leaving.clear();
    }

    @SuppressWarnings("UnusedMethod") // Called through HIDE.
    private void hideSubtree(long root) {
        if (storage.indexes.hide(root) && relations.hasChildren((int) root)) {
            var parents = new ArrayDeque<Integer>();
            parents.add((int) root);
            while (!parents.isEmpty()) {
                hideChildren(parents.remove(), parents);
            }
        }
    }

    private void hideChildren(int parent, ArrayDeque<Integer> hidden) {
        for (int at = relations.next(parent, 0); at >= 0; at = relations.next(parent, at + 1)) {
            EdgeTable edges = relations.tables().get(at);
            int child = edges.relation.isHierarchy() ? edges.firstSource(parent) : EdgeTable.NONE;
            for (; child != EdgeTable.NONE; child = edges.nextSource(child)) {
                long handle = storage.entities.handleAt(child);
                if (!leaving.contains(new Child(edges.relation, handle)) && storage.indexes.hide(handle)) {
                    hidden.add(child);
                }
            }
        }
    }
}
