package dev.colonnade.core.snapshot.save;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.relation.EdgeTable;
import dev.colonnade.core.storage.EntityTable;
import dev.colonnade.core.storage.Storage;
import java.util.List;
import java.util.stream.IntStream;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.map.mutable.primitive.IntIntHashMap;
import org.jspecify.annotations.Nullable;

/** The entities being saved, and their slots in the snapshot. A selection is renumbered from 0, in generation 1. */
final class SavedEntities {
    static final int OUTSIDE = -1;

    final boolean isWholeWorld;

    private final EntityTable entities;
    private final IntArrayList selected = new IntArrayList();
    private final IntIntHashMap storedSlots = new IntIntHashMap();

    SavedEntities(Storage storage, @Nullable List<Entity> selection) {
        this.entities = storage.entities;
        this.isWholeWorld = selection == null;
        for (Entity entity : selection == null ? List.<Entity>of() : selection) {
            storage.require(entity.toLong());
            if (storedSlots.containsKey(entity.index())) {
                throw CoreError.INVALID_ARGUMENT.because(
                        entity + " is listed twice.", "List each entity to save once.");
            }
            storedSlots.put(entity.index(), selected.size());
            selected.add(entity.index());
        }
    }

    /** Returns the number of slots in the snapshot. */
    int slots() {
        return isWholeWorld ? entities.slots() : selected.size();
    }

    int worldSlot(int storedSlot) {
        return isWholeWorld ? storedSlot : selected.get(storedSlot);
    }

    int storedSlot(int worldSlot) {
        return isWholeWorld ? worldSlot : storedSlots.getIfAbsent(worldSlot, OUTSIDE);
    }

    int generation(int storedSlot) {
        return isWholeWorld ? (int) (entities.handleAt(storedSlot) >>> 32) : 1;
    }

    boolean includes(long handle) {
        return entities.locationOf(handle) >= 0 && storedSlot((int) handle) != OUTSIDE;
    }

    /** Returns what an entity field of a selection is saved as. */
    long renumber(long handle) {
        return includes(handle) ? EntityTable.firstHandle(storedSlot((int) handle)) : Entity.NONE.toLong();
    }

    /** Returns the free slots, the next to be reused last. */
    IntArrayList freeSlots() {
        IntArrayList free = new IntArrayList();
        entities.forEachUpcoming(isWholeWorld ? entities.freeSlots() : 0, free::add);
        return free.reverseThis();
    }

    /** Visits the edges within the scope as stored slots: by target, and each target's sources in their order. */
    void forEachEdge(EdgeTable edges, EdgeTable.Visitor visitor) {
        EdgeTable.Visitor renumbering = (source, target) -> {
            if (storedSlot(source) != OUTSIDE) {
                visitor.visit(storedSlot(source), storedSlot(target));
            }
        };
        IntStream.range(0, slots()).forEach(target -> edges.forEachTo(worldSlot(target), renumbering));
    }

    int countEdges(EdgeTable edges) {
        return isWholeWorld
                ? edges.size()
                : selected.count(
                        slot -> edges.target(slot) != EdgeTable.NONE && storedSlot(edges.target(slot)) != OUTSIDE);
    }
}
