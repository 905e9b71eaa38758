package dev.colonnade.core.spatial;

import dev.colonnade.core.selection.FieldColumns;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.EntityTable;
import dev.colonnade.core.view.RowCursor;
import dev.colonnade.memory.LongArray;
import dev.colonnade.memory.Raw;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.Arrays;

/** The entries of a run of rows, as one array for each {@code long} of an entry. */
final class EntryWords {
    final long[][] words;

    private final GridShape shape;
    private final EntityTable entities;
    private final int[] ints = new int[Chunk.ROWS];

    EntryWords(GridShape shape, EntityTable entities) {
        this.shape = shape;
        this.entities = entities;
        this.words = new long[shape.stride / Long.BYTES][Chunk.ROWS];
    }

    void load(FieldColumns columns, RowCursor run) {
        int count = run.to - run.from;
        MemorySegment.copy(run.chunk().data, ValueLayout.JAVA_INT, run.chunk().offset(0, run.from), ints, 0, count);
        entities.handlesAt(ints, count, LongArray.areConsecutive(ints, count), words[0]);
        for (int field = 0; field < shape.widths.length; field++) {
            int offset = shape.offsets[field];
            if (offset % Long.BYTES == 0) {
                Arrays.fill(words[offset / Long.BYTES], 0, count, 0);
            }
            merge(run.chunk().data, columns.start(field, run), shape.widths[field], offset, count);
        }
    }

    private void merge(MemorySegment data, long start, int width, int offset, int count) {
        long[] word = words[offset / Long.BYTES];
        int before = offset % Long.BYTES;
        int shift = Byte.SIZE
                * (ByteOrder.nativeOrder().equals(ByteOrder.LITTLE_ENDIAN) ? before : Long.BYTES - before - width);
        long mask = -1L >>> (Long.SIZE - Byte.SIZE * width);
        if (width == Integer.BYTES) {
            MemorySegment.copy(data, ValueLayout.JAVA_INT, start, ints, 0, count);
            for (int i = 0; i < count; i++) {
                word[i] |= (ints[i] & mask) << shift;
            }
            return;
        }
        for (int i = 0; i < count; i++) {
            word[i] |= (Raw.getBits(data, start + (long) i * width, width) & mask) << shift;
        }
    }
}
