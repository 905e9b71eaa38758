package dev.colonnade.core.spatial;

import dev.colonnade.memory.Block;
import dev.colonnade.memory.Raw;
import dev.colonnade.memory.SlabPool;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Lets entries change cell in constant time, between two rebuilds. An entry never leaves its place in the sorted array.
 * One that leaves its cell is marked {@link #AWAY}, and is linked into a list of the cell that it is now in.
 */
final class CellLists {
    /** A bit of an entry's handle that no slot reaches. */
    static final int AWAY = Integer.MIN_VALUE;

    static final int NONE = -1;

    /** In place of the previous entry, for one that is away and in no list. A list's first has its cell's complement. */
    private static final int UNLISTED = Integer.MIN_VALUE;

    private final GridShape shape;
    private final GridMemory memory;
    private final SlabPool pool;
    private @Nullable Block block;

    /** Each cell's first entry, then each entry's next and previous, and then each slot's entry. */
    private MemorySegment links = MemorySegment.NULL;

    /** A bit for each cell whose list has ever had an entry. The others' first entries are arbitrary. */
    private long[] listed = new long[0];

    private long entriesAt;
    private long slotsAt;
    private int slots;

    /** Whether the lists belong to the last rebuild. */
    boolean inUse;

    CellLists(GridShape shape, GridMemory memory, SlabPool pool) {
        this.shape = shape;
        this.memory = memory;
        this.pool = pool;
    }

    /** Starts with empty lists, for entities in at least so many slots, or throws and changes nothing. */
    void start(int usedSlots) {
        slots = usedSlots + usedSlots / 8 + 16;
        entriesAt = (long) shape.cells * Integer.BYTES;
        slotsAt = entriesAt + 2L * Integer.BYTES * memory.capacity();
        long needed = slotsAt + (long) slots * Integer.BYTES;
        if (needed > links.byteSize() || needed < links.byteSize() / 4) {
            Block fresh = pool.allocate(needed + needed / 8);
            release();
            block = fresh;
            links = fresh.segment();
            fresh.onMove(() -> links = Objects.requireNonNull(block).segment());
        }
        if (listed.length == 0) {
            listed = new long[(shape.cells >>> 6) + 1];
        }
        Arrays.fill(listed, 0);
        MemorySegment entries = memory.entries;
        for (int entry = 0; entry < memory.used; entry++) {
            int slot = (int) Raw.getLong(entries, (long) entry * shape.stride);
            Raw.setInt(links, slotsAt + ((long) slot << 2), entry);
        }
        inUse = true;
    }

    void release() {
        if (block != null) {
            pool.release(block);
        }
        block = null;
        links = MemorySegment.NULL;
        listed = new long[0];
        inUse = false;
    }

    /** Returns a bit for each cell that may have a list, from one cell up to another or to the next multiple of 64. */
    long listedFrom(int cell, int end) {
        long bits = listed[cell >>> 6] >>> cell;
        return end - cell < Long.SIZE ? bits & ((1L << (end - cell)) - 1) : bits;
    }

    int first(int cell) {
        return Raw.getInt(links, (long) cell << 2);
    }

    int next(int entry) {
        return Raw.getInt(links, entriesAt + ((long) entry << 3));
    }

    /** Returns an entity's entry, or {@link #NONE}. The slots' table is never cleared, so the entry has to confirm it. */
    int find(long handle) {
        int entry = (int) handle < slots ? Raw.getInt(links, slotsAt + ((long) (int) handle << 2)) : NONE;
        return entry >= 0 && entry < memory.used && memory.handleAt((long) entry * shape.stride) == handle
                ? entry
                : NONE;
    }

    /** Returns a new entry that is in no cell, or {@link #NONE} if there is no room. */
    int add(long handle) {
        if (memory.used == memory.capacity() || (int) handle >= slots) {
            return NONE;
        }
        int entry = memory.used++;
        Raw.setInt(links, slotsAt + ((long) (int) handle << 2), entry);
        Raw.setLong(memory.entries, (long) entry * shape.stride, handle | Integer.toUnsignedLong(AWAY));
        setPrevious(entry, UNLISTED);
        return entry;
    }

    /** Puts an entry in a cell. The one after the last takes it out of all searches. */
    void move(int entry, int cell) {
        long at = (long) entry * shape.stride;
        long handle = Raw.getLong(memory.entries, at);
        if ((int) handle < 0) {
            unlink(entry);
        } else if (cell < shape.cells && entry >= memory.start(cell) && entry < memory.start(cell + 1)) {
            return;
        } else {
            Raw.setLong(memory.entries, at, handle | Integer.toUnsignedLong(AWAY));
            memory.size -= entry < memory.start(shape.cells) ? 1 : 0;
        }
        link(entry, cell);
    }

    private void link(int entry, int cell) {
        if (cell == shape.cells) {
            setPrevious(entry, UNLISTED);
            return;
        }
        int next = (listed[cell >>> 6] & 1L << cell) == 0 ? NONE : first(cell);
        listed[cell >>> 6] |= 1L << cell;
        setNext(entry, next);
        setPrevious(entry, ~cell);
        Raw.setInt(links, (long) cell << 2, entry);
        if (next != NONE) {
            setPrevious(next, entry);
        }
        memory.size++;
    }

    private void unlink(int entry) {
        int previous = Raw.getInt(links, entriesAt + ((long) entry << 3) + Integer.BYTES);
        if (previous == UNLISTED) {
            return;
        }
        int next = next(entry);
        if (previous < 0) {
            Raw.setInt(links, (long) ~previous << 2, next);
        } else {
            setNext(previous, next);
        }
        if (next != NONE) {
            setPrevious(next, previous);
        }
        memory.size--;
    }

    private void setNext(int entry, int next) {
        Raw.setInt(links, entriesAt + ((long) entry << 3), next);
    }

    private void setPrevious(int entry, int previous) {
        Raw.setInt(links, entriesAt + ((long) entry << 3) + Integer.BYTES, previous);
    }
}
