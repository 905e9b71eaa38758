package dev.colonnade.memory;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** One allocation from the system. It has a shared arena of its own, so access after it is freed throws. */
final class Slab {
    private static final long SMALLEST = 128 << 10;
    private static final long ALLOCATOR_RETURNS = 33L << 20;

    private final Arena arena = Arena.ofShared();
    final MemorySegment memory;

    /** The block at offset 0. Blocks, free or not, cover the slab in a linked list. */
    Block first;

    long liveBytes;

    Slab(long bytes, long serial) {
        memory = HugePages.AVAILABLE && bytes >= HugePages.SIZE
                ? HugePages.map(bytes, arena)
                : arena.allocate(bytes, Block.ALIGNMENT);
        first = new Block(this, 0, bytes, serial);
    }

    /** Chooses the next slab's size: few slabs, yet a small share of a large pool left unused. */
    static long sizeAfter(long pooledBytes) {
        if (pooledBytes < HugePages.SIZE) {
            return Math.max(SMALLEST, pooledBytes);
        }
        if (!HugePages.AVAILABLE && pooledBytes >= 2 * ALLOCATOR_RETURNS) {
            // glibc may keep a freed allocation under 32 MB instead of returning it to the system.
            return ALLOCATOR_RETURNS;
        }
        return Math.max(HugePages.SIZE, (pooledBytes / 16) & -HugePages.SIZE);
    }

    long size() {
        return memory.byteSize();
    }

    void close() {
        arena.close();
    }
}
