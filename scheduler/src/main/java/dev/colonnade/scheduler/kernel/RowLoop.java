package dev.colonnade.scheduler.kernel;

import java.lang.foreign.MemorySegment;

/** A generated loop. It holds no state, so all systems made from one lambda share it. */
interface RowLoop {
    /** Processes rows starting at {@code from}, and returns the first that it left: a vector loop leaves a tail. */
    int run(MemorySegment data, int[] offsets, long[] uniforms, int from, int to);
}
