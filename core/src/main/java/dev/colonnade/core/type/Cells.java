package dev.colonnade.core.type;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Rows of columns, as generated code sees them. */
public class Cells {
    public MemorySegment data = MemorySegment.NULL;

    /** Where each column starts in {@link #data}. */
    public int[] offsets = new int[0];

    /** The heap array of each reference column, and an empty one for the others. */
    public @Nullable Object[][] references = new Object[0][];
}
