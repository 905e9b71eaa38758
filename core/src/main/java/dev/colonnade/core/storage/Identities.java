package dev.colonnade.core.storage;

import dev.colonnade.core.Coordinates;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.Shapes;
import dev.colonnade.memory.Mix;
import dev.colonnade.memory.Raw;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/**
 * Gives each entity the <em>key</em> of its random numbers and of its place in orders. That is its identity, or for a
 * lattice's cell a hash of its coordinates, or else made of its slot. Any thread may ask.
 */
public final class Identities {
    private final Storage storage;

    Identities(Storage storage) {
        this.storage = storage;
    }

    /** Returns whether the world has an identity component. */
    public boolean areUsed() {
        return storage.types.identity() != null;
    }

    /** Returns the key of a handle. In a world with identities, all dead entities share one. */
    public long keyOf(long handle) {
        return areUsed() ? keyAt(storage.entities.locationOf(handle)) : Integer.toUnsignedLong((int) handle);
    }

    /** Returns the key of the living entity in a slot. */
    public long keyIn(int slot) {
        return areUsed() ? keyAt(storage.entities.locationAt(slot)) : Integer.toUnsignedLong(slot);
    }

    /** Returns the key of a row, in a world with identities. A negative location is that of a dead entity. */
    public long keyAt(int location) {
        return location < 0 ? -1 : keyAt(storage.chunks.at(location), location & Chunk.ROW_MASK);
    }

    public long keyAt(Chunk chunk, int row) {
        int column = columnIn(chunk);
        if (column > 0) {
            return Raw.getLong(chunk.data, chunk.offsets[column] + ((long) row << 3));
        }
        int first = coordinatesIn(chunk);
        if (first <= 0) {
            return Long.MIN_VALUE | chunk.entityIndex(row);
        }
        long key = Long.MIN_VALUE;
        for (int axis = 0; axis < 3; axis++) {
            key = Mix.of(key ^ Raw.getInt(chunk.data, chunk.offset(first + axis, row)));
        }
        return key;
    }

    /** Copies the keys of some rows to the start of an array. */
    public void read(Chunk chunk, int from, int count, long[] keys) {
        int column = columnIn(chunk);
        if (column > 0) {
            MemorySegment.copy(chunk.data, ValueLayout.JAVA_LONG, chunk.offset(column, from), keys, 0, count);
            return;
        }
        for (int i = 0; i < count; i++) {
            keys[i] = keyAt(chunk, from + i);
        }
    }

    /** Returns whether the keys of a chunk's rows are independent of their slots. */
    public boolean cover(Chunk chunk) {
        return columnIn(chunk) > 0 || coordinatesIn(chunk) > 0;
    }

    private int columnIn(Chunk chunk) {
        ComponentType identity = storage.types.identity();
        return identity == null ? 0 : chunk.format.firstColumn(identity);
    }

    private int coordinatesIn(Chunk chunk) {
        ComponentType coordinates = storage.types.peek(Shapes.layout(Coordinates.class));
        return coordinates == null ? 0 : chunk.format.firstColumn(coordinates);
    }
}
