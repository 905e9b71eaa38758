package dev.colonnade.core.view;

import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.EntityTable;
import dev.colonnade.memory.LongArray;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** The slots and the handles of a run of rows, from index 0. Looking them up together is quicker than row by row. */
public final class RunEntities {
    public final int[] slots = new int[Chunk.ROWS];
    public final long[] handles = new long[Chunk.ROWS];

    /** Whether the slots follow each other, so that what is stored by slot can be read in bulk. */
    public boolean consecutive;

    public void load(EntityTable entities, Chunk chunk, int from, int to) {
        if (to - from == 1) {
            consecutive = false;
            slots[0] = chunk.entityIndex(from);
            handles[0] = entities.handleAt(slots[0]);
            return;
        }
        MemorySegment.copy(chunk.data, ValueLayout.JAVA_INT, chunk.offset(0, from), slots, 0, to - from);
        consecutive = LongArray.areConsecutive(slots, to - from);
        entities.handlesAt(slots, to - from, consecutive, handles);
    }
}
