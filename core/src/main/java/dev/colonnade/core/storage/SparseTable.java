package dev.colonnade.core.storage;

import dev.colonnade.core.type.ComponentType;
import dev.colonnade.memory.IntArray;
import java.util.List;
import java.util.function.IntConsumer;

/** The values of one sparse type, and a paged index from entity to row. The type's leaves start at column 1. */
public final class SparseTable extends Table implements Memberships.Member {
    public final ComponentType type;

    /** One more than each entity's location, so that zero means absent. */
    public final IntArray locations;

    private final Memberships memberships;
    private int position;

    SparseTable(ComponentType type, ChunkStore store, Memberships memberships) {
        super(store, RowFormat.of(List.of(type)));
        this.type = type;
        this.memberships = memberships;
        this.locations = new IntArray(store.pool);
    }

    /** Returns an entity's location, or -1. */
    public int locationOf(int entityIndex) {
        return locations.get(entityIndex) - 1;
    }

    /** Makes room in the index for an entity. */
    public void reserveFor(int entityIndex) {
        locations.reserve(entityIndex);
    }

    /** Removes an entity's value, if it has one. */
    public void remove(int entityIndex) {
        int location = locationOf(entityIndex);
        if (location >= 0) {
            remove(entityIndex, location);
        }
    }

    /** Removes the value that an entity is known to have at a location. */
    public void remove(int entityIndex, int location) {
        removeRow(store.at(location), location & Chunk.ROW_MASK);
        locations.set(entityIndex, 0);
    }

    /** Removes every value and gives all memory back. */
    @Override
    public void release() {
        super.release();
        locations.release();
    }

    @Override
    public void forEachSlot(IntConsumer action) {
        for (int row = 0; row < size(); row++) {
            action.accept(chunkOf(row).entityIndex(row & Chunk.ROW_MASK));
        }
    }

    @Override
    public void listedAt(int newPosition) {
        position = newPosition;
    }

    @Override
    void locate(int entityIndex, int location) {
        locations.set(entityIndex, location + 1);
        memberships.add(position, entityIndex);
    }
}
