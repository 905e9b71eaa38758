package dev.colonnade.core.storage;

import dev.colonnade.memory.Raw;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/**
 * Copies one row's 4-byte cells between full chunks, where neighbouring such columns are a constant distance apart.
 * The code is straight, so that the JIT checks each segment once and needs only a bounds check for each cell.
 */
final class WordRun {
    private static final int LONGEST = 8;
    private static final long STRIDE = RowFormat.stride(Integer.BYTES, Chunk.ROWS);

    private WordRun() {}

    /** Returns whether the column at an offset can be added to a run. */
    static boolean continues(int start, int cells, int offset) {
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

    private static int copyCell(MemorySegment source, long read, MemorySegment sink, long write, long distance) {
        int cell = source.get(ValueLayout.JAVA_INT_UNALIGNED, read + distance);
        sink.set(ValueLayout.JAVA_INT_UNALIGNED, write + distance, cell);
        return cell;
    }
}
