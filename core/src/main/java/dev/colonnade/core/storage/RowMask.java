package dev.colonnade.core.storage;

import java.util.Arrays;

/** Operations on a bit per row of a chunk. */
public final class RowMask {
    public static final int WORDS = Chunk.ROWS / Long.SIZE;

    private static final long ONES = 0x0101_0101_0101_0101L;
    private static final long LOW_BITS = 0x7F * ONES;

    private RowMask() {}

    public static int words(int rows) {
        return (rows + 63) >>> 6;
    }

    /** Sets the first bits and clears the rest of the words that they touch. */
    public static void fill(long[] mask, int rows) {
        Arrays.fill(mask, 0, words(rows), -1L);
        if ((rows & 63) != 0) {
            mask[rows >>> 6] = (1L << rows) - 1;
        }
    }

    public static int count(long[] mask, int rows) {
        int count = 0;
        for (int word = 0; word < words(rows); word++) {
            count += Long.bitCount(mask[word]);
        }
        return count;
    }

    /** Returns the first set row from {@code from} on, or {@code rows}. */
    public static int nextSet(long[] mask, int from, int rows) {
        return next(mask, 0, from, rows);
    }

    /** Returns the first clear row from {@code from} on, or {@code rows}. */
    public static int nextClear(long[] mask, int from, int rows) {
        return next(mask, -1L, from, rows);
    }

    /** Compares eight one-byte cells with a value, and returns 1 in each byte that equals it and 0 in the others. */
    public static long bytesEqualTo(long cells, int value) {
        long difference = cells ^ (value * ONES);
        return ~(((difference & LOW_BITS) + LOW_BITS) | difference | LOW_BITS) >>> 7;
    }

    private static int next(long[] mask, long flip, int from, int rows) {
        long below = -1L << from;
        for (int word = from >>> 6; word < words(rows); word++, below = -1L) {
            long bits = (mask[word] ^ flip) & below;
            if (bits != 0) {
                return Math.min(rows, word << 6 | Long.numberOfTrailingZeros(bits));
            }
        }
        return rows;
    }
}
