package dev.colonnade.core.spatial;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.storage.EntityTable;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.memory.Block;
import dev.colonnade.memory.Raw;
import dev.colonnade.memory.SlabPool;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A grid's blocks. {@link #version} changes whenever a cursor's view of them would be wrong. */
final class GridMemory {
    private static final long NEVER_BUILT = -1;
    private static final long ROLLED_BACK = -2;
    private static final long CLEARED = -3;

    /** The entries, in cell order. */
    MemorySegment entries = MemorySegment.NULL;
    /** Each cell's first entry, as an {@code int}, and last the end of the last cell's. */
    MemorySegment starts = MemorySegment.NULL;
    /** Working space for a rebuild. */
    MemorySegment scratch = MemorySegment.NULL;

    final CellLists lists;

    /** The entries that a search can find. */
    int size;

    /** The entries in all, with those that are in no cell. */
    int used;

    int version;

    /** Whether a position lies outside the bounds of a wrapped axis. */
    boolean hasStrays;

    private final int stride;
    private final SlabPool pool;
    private @Nullable Block block;
    private long startBytes;
    private long entryBytes;

    private final EntityTable entities;

    /** The world's epoch at the last rebuild, or one of the negative values above. */
    private long builtIn = NEVER_BUILT;

    GridMemory(Storage storage, GridShape shape) {
        this.stride = shape.stride;
        this.lists = new CellLists(shape, this, storage.pool);
        this.pool = storage.pool;
        this.entities = storage.entities;
    }

    /** Returns whether the contents belong to the world as it is, and not to one that was replaced or undone. */
    boolean isValid() {
        return builtIn == entities.epoch() || builtIn == CLEARED;
    }

    /** Returns whether the entries are as the last rebuild left them. */
    boolean isSorted() {
        return !lists.inUse;
    }

    /** Returns the number of entries that there is room for. */
    int capacity() {
        return (int) (entryBytes / stride);
    }

    int start(int cell) {
        return Raw.getInt(starts, (long) cell << 2);
    }

    /** Returns the handle of the entry at an offset. */
    long handleAt(long offset) {
        return Raw.getLong(entries, offset) & ~Integer.toUnsignedLong(CellLists.AWAY);
    }

    /** Ends a rebuild. */
    void filled(int rows, int findable, boolean strays) {
        used = rows;
        size = findable;
        hasStrays = strays;
    }

    ColonnadeException invalid() {
        String cause = builtIn == NEVER_BUILT
                ? "has never been rebuilt"
                : builtIn == ROLLED_BACK
                        ? "was last rebuilt or changed by a system that failed"
                        : "has not been rebuilt since the world was restored or rewound";
        return CoreError.EXPIRED.because(
                "The grid " + cause + ".", "Call rebuild before searching it, or clear() to search an empty grid.");
    }

    void rollBack() {
        builtIn = ROLLED_BACK;
    }

    /** Makes room and forgets the contents, or throws and keeps them. */
    void reserve(long forStarts, long forEntries, long forScratch) {
        long needed = Block.align(forStarts) + Block.align(forEntries) + forScratch;
        long held = block == null ? 0 : block.segment().byteSize();
        if (needed > held || needed < held / 4) {
            // With some to spare, a growing population does not need a new block in every step.
            Block fresh = pool.allocate(needed + needed / 8);
            release();
            block = fresh;
            fresh.onMove(this::follow);
        }
        if (entries.byteSize() != Block.align(forEntries) || starts.byteSize() != Block.align(forStarts)) {
            startBytes = Block.align(forStarts);
            entryBytes = Block.align(forEntries);
            follow();
        }
        builtIn = entities.epoch();
        lists.inUse = false;
        used = 0;
        size = 0;
        version++;
    }

    void release() {
        lists.release();
        used = 0;
        if (block != null) {
            pool.release(block);
        }
        block = null;
        builtIn = CLEARED;
        entries = MemorySegment.NULL;
        starts = MemorySegment.NULL;
        scratch = MemorySegment.NULL;
        size = 0;
        version++;
    }

    private void follow() {
        MemorySegment all = Objects.requireNonNull(block).segment();
        starts = all.asSlice(0, startBytes);
        entries = all.asSlice(startBytes, entryBytes);
        scratch = all.asSlice(startBytes + entryBytes);
        version++;
    }
}
