package dev.colonnade.core.type;

import dev.colonnade.memory.Block;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Rows of columns, as generated code sees them. */
public class Cells {
    /** A location has its chunk's id above this many bits, and its row below. */
    public static final int SHIFT = 12;

    public static final int ROWS = 1 << SHIFT;
    public static final int ROW_MASK = ROWS - 1;

    // Columns a power of two apart share cache sets and evict each other.
    private static final int COLUMN_PADDING = 64;
    private static final int PADDED_FROM = 512;

    public MemorySegment data = MemorySegment.NULL;

    /** Where each column starts in {@link #data}. */
    public int[] offsets = new int[0];

    /** The heap array of each reference column, and an empty one for the others. */
    public @Nullable Object[][] references = new Object[0][];

    /** Returns the distance from the start of a chunk's column to that of the next. */
    public static int stride(int width, int capacity) {
        int bytes = (int) Block.align(width * (long) capacity);
        return bytes + (bytes >= PADDED_FROM ? COLUMN_PADDING : 0);
    }
}
