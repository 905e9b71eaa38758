package dev.colonnade.memory;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Cleaner;

/** One allocation from the system. It has a shared arena of its own, so access after it is freed throws. */
final class Slab {
    private static final long SMALLEST = 128 << 10;
    private static final long ALLOCATOR_RETURNS = 33L << 20;

    private final Cleaner.Cleanable cleanup;
    final MemorySegment memory;

    /** The block at offset 0. Blocks, free or not, cover the slab in a linked list. */
    Block first;

    long liveBytes;

    @SuppressWarnings("MustBeClosedChecker") // The cleanup closes the arena.
    Slab(long bytes, long serial) {
        Arena arena = Arena.ofShared();
        cleanup = Cleanup.register(this, () -> free(arena));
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
        cleanup.clean();
    }

    private static void free(Arena arena) {
        try {
            arena.close();
        } catch (IllegalStateException _) {
            // A channel or a native call is using the memory. Nothing says when it ends, so try after each collection.
            Cleanup.register(new Object(), () -> free(arena));
        }
    }
}
