package dev.colonnade.core.mutation;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.change.Access;
import dev.colonnade.core.relation.EdgeTable;
import dev.colonnade.core.relation.Relations;
import dev.colonnade.core.storage.Archetype;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.Compactor;
import dev.colonnade.core.storage.RowMask;
import dev.colonnade.core.storage.RowSet;
import dev.colonnade.core.storage.Storage;
import java.util.HashSet;
import java.util.Set;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.set.mutable.primitive.IntHashSet;
import org.jspecify.annotations.Nullable;

/** Destroys entities, with their descendants. */
final class Despawner {
    /** The most victims of a despawn whose lists are kept for the next. */
    private static final int KEPT_VICTIMS = 1024;

    private record Child(EdgeTable hierarchy, int slot) {}

    private record Lists(IntArrayList roots, IntArrayList stack, IntArrayList victims) {
        Lists(IntArrayList roots) {
            this(roots, new IntArrayList(roots.size()), new IntArrayList(roots.size()));
        }
    }

    private final Storage storage;
    private final Relations relations;
    private final Removals removals;
    private final EdgeHooks edgeHooks;
    private final Access access;
    private final Compactor compactor;

    /** A bit per slot. Clearing a {@code BitSet}'s last bit scans all its words, which every despawn would pay. */
    private long[] visited = new long[0];

    /** The children that the despawn hooks have asked to detach or to move. */
    private final Set<Child> leaving = new HashSet<>();

    /** The lists of a single despawn, kept for the next while none is under way. */
    private @Nullable Lists single;

    private boolean announcing;

    Despawner(Access access, Relations relations, EdgeHooks edgeHooks, Removals removals, Compactor compactor) {
        this.storage = access.storage;
        this.access = access;
        this.edgeHooks = edgeHooks;
        this.relations = relations;
        this.removals = removals;
        this.compactor = compactor;
    }

    /** Returns whether an entity's despawn takes others along, or has to be announced. */
    boolean affectsOthers(int slot, int location) {
        return removals.areWatched(slot, location) || relations.hasChildren(slot) || edgeHooks.applyTo(slot);
    }

    /** Does all of a despawn that affects no others but remove the row. */
    void release(long handle) {
        detach((int) handle);
        storage.entities.freeHandle(handle);
    }

    void despawn(long handle, int location) {
        if (affectsOthers((int) handle, location)) {
            Lists lists = single != null ? single : new Lists(IntArrayList.newListWith(0));
            single = null;
            lists.roots.set(0, (int) handle);
            IntArrayList victims = announce(lists);
            for (int i = 0; i < victims.size(); i++) {
                destroy(storage.entities.handleAt(victims.get(i)), storage.entities.locationAt(victims.get(i)));
            }
            single = victims.size() <= KEPT_VICTIMS ? lists : null;
        } else {
            destroy(handle, location);
        }
    }

    /** Despawns the rows of a set, in row order. */
    void despawn(RowSet rows) {
        if (relations.hasEdges() || edgeHooks.watchesCuts() || removals.areWatched()) {
            IntArrayList victims = announce(new Lists(rows.entityIndices()));
            victims.each(victim -> {
                int location = storage.entities.locationAt(victim);
                rows.add(storage.chunks.at(location), location & Chunk.ROW_MASK, victim);
            });
        }
        storage.indexes.outdate();
        boolean attached = relations.areInUse()
                || storage.indexes.hasHidden()
                || storage.sparseTables().stream().anyMatch(table -> table.size() > 0);
        rows.drainSlots((first, distances, count) -> {
            for (int i = 0; attached && i < count; i++) {
                detach(first + distances[i]);
            }
            storage.entities.free(first, distances, count);
        });
        for (Archetype archetype : rows.archetypes()) {
            compactor.compact(archetype, rows.count(archetype));
        }
    }

    /** Takes note of a hook's edit to an edge, which is made after the despawn but decides who is part of it. */
    void noteMove(EdgeTable edges, int source, int target) {
        if (announcing && edges.relation.isHierarchy()) {
            if (edges.target(source) == target) {
                leaving.remove(new Child(edges, source));
            } else {
                leaving.add(new Child(edges, source));
            }
        }
    }

    /** Tells hooks and logs that some entities and their descendants go, and returns those that the hooks left. */
    private IntArrayList announce(Lists lists) {
        IntArrayList victims = withDescendants(lists);
        announcing = true;
        try {
            removals.announceDespawns(victims);
            if (!leaving.isEmpty()) {
                refuseLateMoves(lists.roots, victims);
                victims = withDescendants(lists);
            }
        } finally {
            announcing = false;
            leaving.clear();
        }
        removals.announceRemovals(victims);
        edgeHooks.announceDespawns(victims);
        return victims;
    }

    /** A subtree cannot be saved once a hook has been told that a part of it goes. */
    private void refuseLateMoves(IntArrayList roots, IntArrayList victims) {
        // Passing the list as an interface would make the verifier load that from its signed jar.
        IntHashSet going =
                IntHashSet.newSetWith(withDescendants(new Lists(roots)).toArray());
        IntHashSet told = new IntHashSet();
        IntArrayList children = new IntArrayList();
        victims.each(slot -> {
            children.clear();
            pushChildren(slot, children);
            if (!going.contains(slot)
                    && (removals.hooks.applyTo(slot, HookTable.Moment.DESPAWN)
                            || children.anySatisfy(told::contains))) {
                told.add(slot);
            }
        });
        leaving.stream()
                .mapToInt(Child::slot)
                .filter(told::contains)
                .sorted()
                .forEach(slot -> removals.hooks.keep(CoreError.INVALID_EDGE.because(
                        "A despawn hook detached or moved " + storage.entities.entityAt(slot)
                                + " too late: an onDespawn hook had run for it or for a descendant, so it was despawned.",
                        "Detach it before despawning its parent.")));
        leaving.removeIf(child -> told.contains(child.slot()));
    }

    private void destroy(long handle, int location) {
        Chunk chunk = storage.chunks.at(location);
        chunk.table.removeRow(chunk, location & Chunk.ROW_MASK);
        release(handle);
    }

    /** Drops what an entity has outside its row. */
    private void detach(int slot) {
        relations.isolate(slot, access.tick());
        storage.removeSparse(slot);
        storage.indexes.despawned(slot);
    }

    /** Lists some entities and all that is below them in any hierarchy, once each, children first. */
    private IntArrayList withDescendants(Lists lists) {
        int words = RowMask.words(storage.entities.slots());
        if (visited.length < words) {
            visited = new long[2 * words];
        }
        IntArrayList order = lists.victims;
        order.clear();
        // A complemented slot has had its children pushed above it.
        IntArrayList stack = lists.stack;
        for (int i = lists.roots.size() - 1; i >= 0; i--) {
            stack.add(lists.roots.get(i));
        }
        while (!stack.isEmpty()) {
            int slot = stack.removeAtIndex(stack.size() - 1);
            if (slot < 0) {
                order.add(~slot);
            } else if ((visited[slot >>> 6] & 1L << slot) == 0) {
                visited[slot >>> 6] |= 1L << slot;
                stack.add(~slot);
                pushChildren(slot, stack);
            }
        }
        for (int i = 0; i < order.size(); i++) {
            visited[order.get(i) >>> 6] = 0;
        }
        return order;
    }

    private void pushChildren(int slot, IntArrayList stack) {
        int low = stack.size();
        for (int at = relations.next(slot, 0); at >= 0; at = relations.next(slot, at + 1)) {
            EdgeTable edges = relations.tables().get(at);
            int child = edges.relation.isHierarchy() ? edges.firstSource(slot) : EdgeTable.NONE;
            for (; child != EdgeTable.NONE; child = edges.nextSource(child)) {
                if (leaving.isEmpty() || !leaving.contains(new Child(edges, child))) {
                    stack.add(child);
                }
            }
        }
        for (int high = stack.size() - 1; low < high; low++, high--) {
            stack.swap(low, high);
        }
    }
}
