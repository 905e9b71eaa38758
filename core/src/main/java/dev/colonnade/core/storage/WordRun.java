package dev.colonnade.core.storage;

import dev.colonnade.memory.Raw;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/**
 * Copies one row's 4-byte cells into a full chunk, where neighbouring such columns are a constant distance apart.
 * The code is straight, so that the JIT checks each segment once and needs only a bounds check for each cell.
 */
public final class WordRun {
    private static final int LONGEST = 8;
    private static final long STRIDE = RowFormat.stride(Integer.BYTES, Chunk.ROWS);

    private WordRun() {}

    /** Returns whether the column at an offset can be added to a run. */
    public static boolean continues(int start, int cells, int offset) {
        return cells < LONGEST && offset == start + cells * STRIDE;
    }

    /** Copies the cells of a run, and returns the first. */
    static int copy(MemorySegment from, long read, MemorySegment to, long write, int cells) {
        MemorySegment source = Raw.exact(from);
        MemorySegment sink = Raw.exact(to);
        int first = copyCell(source, read, sink, write, 0L);
        if (cells > 1) {
            copyCell(source, read, sink, write, STRIDE);
        }
        if (cells > 2) {
            copyCell(source, read, sink, write, 2 * STRIDE);
        }
        if (cells > 3) {
            copyCell(source, read, sink, write, 3 * STRIDE);
        }
        if (cells > 4) {
            copyCell(source, read, sink, write, 4 * STRIDE);
        }
        if (cells > 5) {
            copyCell(source, read, sink, write, 5 * STRIDE);
        }
        if (cells > 6) {
            copyCell(source, read, sink, write, 6 * STRIDE);
        }
        if (cells > 7) {
            copyCell(source, read, sink, write, 7 * STRIDE);
        }
        return first;
    }

    /** Stores words in the cells of a run. */
    public static void store(int[] words, int at, MemorySegment to, long write, int cells) {
        MemorySegment sink = Raw.exact(to);
        sink.set(ValueLayout.JAVA_INT_UNALIGNED, write, words[at]);
        if (cells > 1) {
            sink.set(ValueLayout.JAVA_INT_UNALIGNED, write + STRIDE, words[at + 1]);
        }
        if (cells > 2) {
            sink.set(ValueLayout.JAVA_INT_UNALIGNED, write + 2 * STRIDE, words[at + 2]);
        }
        if (cells > 3) {
            sink.set(ValueLayout.JAVA_INT_UNALIGNED, write + 3 * STRIDE, words[at + 3]);
        }
        if (cells > 4) {
            sink.set(ValueLayout.JAVA_INT_UNALIGNED, write + 4 * STRIDE, words[at + 4]);
        }
        if (cells > 5) {
            sink.set(ValueLayout.JAVA_INT_UNALIGNED, write + 5 * STRIDE, words[at + 5]);
        }
        if (cells > 6) {
            sink.set(ValueLayout.JAVA_INT_UNALIGNED, write + 6 * STRIDE, words[at + 6]);
        }
        if (cells > 7) {
            sink.set(ValueLayout.JAVA_INT_UNALIGNED, write + 7 * STRIDE, words[at + 7]);
        }
    }

    private static int copyCell(MemorySegment source, long read, MemorySegment sink, long write, long distance) {
        int cell = source.get(ValueLayout.JAVA_INT_UNALIGNED, read + distance);
        sink.set(ValueLayout.JAVA_INT_UNALIGNED, write + distance, cell);
        return cell;
    }
}
