package dev.colonnade.core.spatial;

import dev.colonnade.memory.Block;
import dev.colonnade.memory.SlabPool;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A grid's blocks. {@link #version} changes whenever a cursor's view of them would be wrong. */
final class GridMemory {
    /** The entries, in cell order. */
    MemorySegment entries = MemorySegment.NULL;
    /** Each cell's first entry, as an {@code int}, and last the end of the last cell's. */
    MemorySegment starts = MemorySegment.NULL;
    /** Working space for a rebuild. */
    MemorySegment scratch = MemorySegment.NULL;

    int size;
    int version;

    private final SlabPool pool;
    private @Nullable Block block;
    private long startBytes;
    private long entryBytes;

    GridMemory(SlabPool pool) {
        this.pool = pool;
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
        size = 0;
        version++;
    }

    void release() {
        if (block != null) {
            pool.release(block);
        }
        block = null;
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
