package dev.colonnade.core.spatial;

import dev.colonnade.core.selection.FieldColumns;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.EntityTable;
import dev.colonnade.core.storage.Identities;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.memory.LongArray;
import dev.colonnade.memory.Raw;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;

/** The entries of a run of rows, as one array for each {@code long} of an entry. */
final class EntryWords {
    final long[][] words;

    private final GridShape shape;
    private final EntityTable entities;
    private final Identities identities;
    private final int[] ints;

    EntryWords(GridShape shape, Storage storage, int longestRun) {
        this.shape = shape;
        this.entities = storage.entities;
        this.identities = storage.identities;
        this.words = new long[shape.stride / Long.BYTES][longestRun];
        this.ints = new int[longestRun];
    }

    void load(FieldColumns columns, Chunk chunk, int from, int count) {
        MemorySegment.copy(chunk.data, ValueLayout.JAVA_INT, chunk.offset(0, from), ints, 0, count);
        entities.handlesAt(ints, count, LongArray.areConsecutive(ints, count), words[0]);
        if (shape.hasKeys) {
            identities.read(chunk, from, count, words[words.length - 1]);
        }
        for (int field = 0; field < shape.widths.length; field++) {
            int offset = shape.offsets[field];
            if (shape.widths[field] == Long.BYTES) {
                long start = columns.offset(field, chunk, from);
                MemorySegment.copy(chunk.data, ValueLayout.JAVA_LONG, start, words[offset / Long.BYTES], 0, count);
                continue;
            }
            if (offset % Long.BYTES == 0) {
                Arrays.fill(words[offset / Long.BYTES], 0, count, 0);
            }
            merge(chunk.data, columns.offset(field, chunk, from), field, count);
        }
    }

    private void merge(MemorySegment data, long start, int field, int count) {
        long[] word = words[shape.offsets[field] / Long.BYTES];
        int width = shape.widths[field];
        int shift = shape.firstBit(field) % Long.SIZE;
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
