package dev.colonnade.core.spi;

import java.lang.foreign.MemorySegment;

/** A loop over the raw columns of one chunk, which cannot throw. Several threads may run it at once. */
public interface ColumnKernel {
    /**
     * Processes rows {@code from} (inclusive) to {@code to}.
     *
     * @param data the chunk's native memory
     * @param offsets the byte offset of row 0 for each leaf field of each parameter, depth-first in declaration
     *     order, and last for the column of entity indices. An {@code Entity} that stands for the row's own handle has
     *     no entry. Booleans (any value but 0 is true) and enums (unsigned ordinal) take one byte, and a reference has
     *     an entry but no bytes.
     */
    void run(MemorySegment data, int[] offsets, int from, int to);

    /** Returns the number of rows, a power of two, whose multiples it is quickest at. */
    int step();
}
