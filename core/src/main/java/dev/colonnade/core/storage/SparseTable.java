package dev.colonnade.core.storage;

import dev.colonnade.core.type.ComponentType;
import dev.colonnade.memory.IntArray;
import java.util.List;
import java.util.function.IntConsumer;

/** The values of one sparse type, and a paged index from entity to row. */
public final class SparseTable extends Table implements Memberships.Member {
    public static final int FIRST_COLUMN = 1;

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

    /** Removes an entity's value, and returns whether it had one. */
    public boolean remove(int entityIndex) {
        int location = locations.take(entityIndex) - 1;
        if (location >= 0) {
            removeRow(store.at(location), location & Chunk.ROW_MASK);
        }
        return location >= 0;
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
