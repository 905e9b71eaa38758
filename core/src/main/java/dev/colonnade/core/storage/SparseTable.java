package dev.colonnade.core.storage;

import dev.colonnade.core.type.ComponentType;
import dev.colonnade.memory.IntArray;
import java.util.List;

/** The values of one sparse type, and a paged index from entity to row. The type's leaves start at column 1. */
public final class SparseTable extends Table {
    public final ComponentType type;

    /** One more than each entity's location, so that zero means absent. */
    public final IntArray locations;

    SparseTable(ComponentType type, ChunkStore store) {
        super(store, RowFormat.of(List.of(type)));
        this.type = type;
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
    void locate(int entityIndex, int location) {
        locations.set(entityIndex, location + 1);
    }
}
