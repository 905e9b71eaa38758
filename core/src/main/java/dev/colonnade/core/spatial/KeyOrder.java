package dev.colonnade.core.spatial;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.Comparator;

/** Sorts the entries of each cell by their last word, the entity's key. One thread uses it, on a block of cells at a time. */
final class KeyOrder {
    private static final int BLOCK_CELLS = 256;

    /** Up to this many, counting each entry's lesser ones beats a sort, whose branches cannot be predicted. */
    private static final int MOST_COUNTED = 48;

    private final GridMemory memory;
    private final int words;
    private final int[] starts = new int[BLOCK_CELLS + 1];
    private final long[] keys = new long[MOST_COUNTED];
    private long[] given = {};
    private long[] sorted = {};

    KeyOrder(GridShape shape, GridMemory memory) {
        this.memory = memory;
        this.words = shape.words;
    }

    void sort(int firstCell, int endCell) {
        for (int cell = firstCell; cell < endCell; cell += BLOCK_CELLS) {
            int cells = Math.min(BLOCK_CELLS, endCell - cell);
            MemorySegment.copy(memory.starts, ValueLayout.JAVA_INT, (long) cell << 2, starts, 0, cells + 1);
            int length = Math.multiplyExact(starts[cells] - starts[0], words);
            if (length > given.length) {
                given = new long[length + length / 4];
                sorted = new long[given.length];
            }
            long at = (long) starts[0] * words * Long.BYTES;
            MemorySegment.copy(memory.entries, ValueLayout.JAVA_LONG, at, given, 0, length);
            for (int i = 0; i < cells; i++) {
                sortCell(starts[i] - starts[0], starts[i + 1] - starts[i]);
            }
            MemorySegment.copy(sorted, 0, memory.entries, ValueLayout.JAVA_LONG, at, length);
        }
    }

    private void sortCell(int first, int count) {
        if (count > MOST_COUNTED) {
            sortCrowd(first, count);
            return;
        }
        for (int i = 0; i < count; i++) {
            keys[i] = keyOf(first + i);
        }
        for (int i = 0; i < count; i++) {
            int rank = 0;
            for (int other = 0; other < count; other++) {
                // Equal keys keep their order.
                rank += (Integer.signum(Long.compare(keys[other], keys[i])) * MOST_COUNTED + other - i) >>> 31;
            }
            move(first + i, first + rank);
        }
    }

    private void sortCrowd(int first, int count) {
        Integer[] order = new Integer[count];
        Arrays.setAll(order, i -> first + i);
        Arrays.sort(order, Comparator.comparingLong(this::keyOf));
        for (int i = 0; i < count; i++) {
            move(order[i], first + i);
        }
    }

    private long keyOf(int entry) {
        return given[(entry + 1) * words - 1];
    }

    private void move(int from, int to) {
        System.arraycopy(given, from * words, sorted, to * words, words);
    }
}
