package dev.colonnade.core.lattice;

import dev.colonnade.memory.Block;
import dev.colonnade.memory.Raw;
import dev.colonnade.memory.SlabPool;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Which cells hold agents: planes with a bit per cell. Plane 0 is for any agent, and each kind has one after it. Sums
 * over plane 0, in levels that are each 64 times coarser, lead to the n-th empty cell without a list that would depend
 * on the order of past moves.
 */
final class CellBits {
    static final int ANY = 0;

    /** The cells that one read of eight bytes covers, wherever in the first byte they start. */
    static final int SPAN = 56;

    private static final boolean LITTLE_ENDIAN = ByteOrder.nativeOrder().equals(ByteOrder.LITTLE_ENDIAN);

    /** After so many random cells that were all taken, it is quicker to count to an empty one. */
    private static final int GUESSES = 16;

    private static final int LEVEL_SHIFT = 6;

    /** The finest sums are over 64 words. */
    private static final int FINEST_SHIFT = 2 * LEVEL_SHIFT;

    private final int cells;
    private final long planeBytes;
    private final Block block;
    private final int[][] sums;
    private MemorySegment memory;
    private int occupied;

    CellBits(SlabPool pool, int cells, int kinds) {
        this.cells = cells;
        // A read may reach past the last cell.
        this.planeBytes = ((cells >>> 6) + 2L) * Long.BYTES;
        this.block = pool.allocate(planeBytes * (kinds + 1));
        this.memory = block.segment();
        block.onMove(() -> memory = block.segment());
        int levels = 0;
        while (cells > 1L << shift(levels)) {
            levels++;
        }
        this.sums = new int[levels][];
        for (int level = 0; level < levels; level++) {
            sums[level] = new int[((cells - 1) >>> shift(level)) + 1];
        }
    }

    void clear() {
        memory.fill((byte) 0);
        for (int[] level : sums) {
            Arrays.fill(level, 0);
        }
        occupied = 0;
    }

    void release(SlabPool pool) {
        pool.release(block);
        memory = MemorySegment.NULL;
    }

    int occupied() {
        return occupied;
    }

    int empty() {
        return cells - occupied;
    }

    boolean has(int plane, int cell) {
        return (Raw.getByte(memory, byteOf(plane, cell)) >> (cell & 7) & 1) != 0;
    }

    void set(int plane, int cell) {
        long at = byteOf(plane, cell);
        Raw.setByte(memory, at, (byte) (Raw.getByte(memory, at) | 1 << (cell & 7)));
    }

    void unset(int plane, int cell) {
        long at = byteOf(plane, cell);
        Raw.setByte(memory, at, (byte) (Raw.getByte(memory, at) & ~(1 << (cell & 7))));
    }

    /** Notes that an empty cell has gained an agent. */
    void occupy(int cell) {
        set(ANY, cell);
        addToSums(cell, 1);
    }

    /** Notes that a cell has lost its last agent. */
    void vacate(int cell) {
        unset(ANY, cell);
        addToSums(cell, -1);
    }

    /** Returns the bits of a {@link #SPAN} of cells from one on, without those from {@code end} on. */
    private long from(int plane, int cell, int end) {
        return from(plane, cell) & lowest(end - cell);
    }

    private long from(int plane, int cell) {
        long word = Raw.getLong(memory, byteOf(plane, cell));
        return (LITTLE_ENDIAN ? word : Long.reverseBytes(word)) >>> (cell & 7);
    }

    /** Returns how many bits are set in some runs of one length, at most a {@link #SPAN}, that start a stride apart. */
    int count(int plane, int first, int length, int runs, int stride) {
        long mask = lowest(length);
        int count = 0;
        for (int cell = first, end = first + runs * stride; cell < end; cell += stride) {
            count += Long.bitCount(from(plane, cell) & mask);
        }
        return count;
    }

    /** Returns a run's first cell whose bit is set, or the run's end. */
    int next(int plane, int from, int to) {
        for (int cell = from; cell < to; cell += SPAN) {
            long set = from(plane, cell, to);
            if (set != 0) {
                return cell + Long.numberOfTrailingZeros(set);
            }
        }
        return to;
    }

    /** Returns how many cells of a run have their bit set. */
    int count(int plane, int from, int to) {
        int count = 0;
        for (int cell = from; cell < to; cell += SPAN) {
            count += Long.bitCount(from(plane, cell, to));
        }
        return count;
    }

    /** Skips so many of a run's cells whose bit is not set. Returns the next one's complement, or how many are left. */
    int skipEmpty(int plane, int from, int to, int count) {
        int left = count;
        for (int cell = from; cell < to; cell += SPAN) {
            long free = ~from(plane, cell, to) & lowest(to - cell);
            if (left < Long.bitCount(free)) {
                return ~(cell + Long.numberOfTrailingZeros(Long.expand(1L << left, free)));
            }
            left -= Long.bitCount(free);
        }
        return left;
    }

    /** Returns any empty cell, of which there must be one. Each guess is a fair draw, and so is the count after them. */
    int randomEmpty(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        for (int guess = 0; guess < GUESSES; guess++) {
            int cell = (int) Math.unsignedMultiplyHigh(random.nextLong(), cells);
            if (!has(ANY, cell)) {
                return cell;
            }
        }
        return nthEmpty(random.nextInt(empty()));
    }

    /** Returns the empty cell that has so many empty ones before it. */
    private int nthEmpty(int n) {
        int cell = 0;
        int left = n;
        for (int level = sums.length - 1; level >= 0; level--) {
            int span = 1 << shift(level);
            for (int free; (free = span - sums[level][cell >>> shift(level)]) <= left; cell += span) {
                left -= free;
            }
        }
        return ~skipEmpty(ANY, cell, cells, left);
    }

    /** Returns a mask of so many bits, or of a {@link #SPAN} if that is less. */
    private static long lowest(int bits) {
        return (1L << Math.min(bits, SPAN)) - 1;
    }

    private void addToSums(int cell, int change) {
        occupied += change;
        for (int level = 0; level < sums.length; level++) {
            sums[level][cell >>> shift(level)] += change;
        }
    }

    private long byteOf(int plane, int cell) {
        return plane * planeBytes + (cell >>> 3);
    }

    private static int shift(int level) {
        return FINEST_SHIFT + level * LEVEL_SHIFT;
    }
}
