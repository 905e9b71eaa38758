package dev.colonnade.core.storage;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import dev.colonnade.memory.Raw;
import java.lang.foreign.MemorySegment;

/**
 * Copies one row's 4-byte cells into a full chunk, where neighbouring such columns are a constant distance apart.
 * The code is straight, so that the JIT checks each segment once and needs only a bounds check for each cell. It
 * calls the segments directly, because the JIT always inlines their methods, and a helper only while it has room.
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
        int first = source.get(JAVA_INT_UNALIGNED, read);
        sink.set(JAVA_INT_UNALIGNED, write, first);
        if (cells > 1) {
            sink.set(JAVA_INT_UNALIGNED, write + STRIDE, source.get(JAVA_INT_UNALIGNED, read + STRIDE));
        }
        if (cells > 2) {
            sink.set(JAVA_INT_UNALIGNED, write + 2 * STRIDE, source.get(JAVA_INT_UNALIGNED, read + 2 * STRIDE));
        }
        if (cells > 3) {
            sink.set(JAVA_INT_UNALIGNED, write + 3 * STRIDE, source.get(JAVA_INT_UNALIGNED, read + 3 * STRIDE));
        }
        if (cells > 4) {
            sink.set(JAVA_INT_UNALIGNED, write + 4 * STRIDE, source.get(JAVA_INT_UNALIGNED, read + 4 * STRIDE));
        }
        if (cells > 5) {
            sink.set(JAVA_INT_UNALIGNED, write + 5 * STRIDE, source.get(JAVA_INT_UNALIGNED, read + 5 * STRIDE));
        }
        if (cells > 6) {
            sink.set(JAVA_INT_UNALIGNED, write + 6 * STRIDE, source.get(JAVA_INT_UNALIGNED, read + 6 * STRIDE));
        }
        if (cells > 7) {
            sink.set(JAVA_INT_UNALIGNED, write + 7 * STRIDE, source.get(JAVA_INT_UNALIGNED, read + 7 * STRIDE));
        }
        return first;
    }
}
