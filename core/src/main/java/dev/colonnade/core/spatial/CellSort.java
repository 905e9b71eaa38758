package dev.colonnade.core.spatial;

import dev.colonnade.core.selection.FieldColumns;
import dev.colonnade.core.selection.LiveSelection;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.EntityTable;
import dev.colonnade.core.view.RowCursor;
import dev.colonnade.memory.Block;
import dev.colonnade.memory.Raw;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;

/**
 * Fills a grid by a stable counting sort in two levels: first into a few hundred buckets of adjacent cells, then each
 * bucket by cell. A single level would miss the cache on every entity; here each level's targets stay in it.
 */
final class CellSort {
    private static final int FEWEST_BUCKET_BITS = 8;

    private final GridShape shape;
    private final GridMemory memory;
    private final EntityTable entities;
    /** A cell's bucket is its number without this many low bits. */
    private final int shift;
    /** Each bucket's size, and then where its next entry goes. */
    private final int[] buckets;
    /** The same, for the cells of one bucket. */
    private final int[] bucketCells;
    /** The cells of a run of rows, and the entries that the rows go to. */
    private final int[] cells = new int[Chunk.ROWS];

    private final int[] targets = new int[Chunk.ROWS];

    CellSort(GridShape shape, GridMemory memory, EntityTable entities) {
        this.shape = shape;
        this.memory = memory;
        this.entities = entities;
        int bits = Integer.SIZE - Integer.numberOfLeadingZeros(shape.cells);
        this.shift = Math.max(0, bits - Math.max(FEWEST_BUCKET_BITS, bits / 2 - 2));
        // Positions that are not finite go to one more cell, which no search reaches.
        this.buckets = new int[(shape.cells >>> shift) + 1];
        this.bucketCells = new int[1 << shift];
    }

    void sort(LiveSelection selection) {
        FieldColumns columns = selection.columnsOf(shape.fields);
        Arrays.fill(buckets, 0);
        selection.forEachRun(columns, run -> count(locate(columns, run)));
        int total = 0;
        int largest = 0;
        for (int bucket = 0; bucket < buckets.length; bucket++) {
            int size = buckets[bucket];
            buckets[bucket] = total;
            total += size;
            largest = Math.max(largest, size);
        }
        // The scratch holds each entry's cell, and after them a copy of one bucket.
        long copyAt = Block.align((long) total * Integer.BYTES);
        memory.reserve(
                (shape.cells + 1L) * Integer.BYTES, (long) total * shape.stride, copyAt + (long) largest * shape.stride);
        selection.forEachRun(columns, run -> distribute(columns, run));
        for (int bucket = 0; bucket < buckets.length; bucket++) {
            sortBucket(bucket, bucket == 0 ? 0 : buckets[bucket - 1], buckets[bucket], copyAt);
        }
        memory.size = Raw.getInt(memory.starts, (long) shape.cells * Integer.BYTES);
    }

    /** Finds the cells of a run of rows, and returns its length. */
    private int locate(FieldColumns columns, RowCursor run) {
        int count = run.to - run.from;
        Arrays.fill(cells, 0, count, 0);
        for (int axis = shape.axes.length - 1; axis >= 0; axis--) {
            locate(shape.axes[axis], run.chunk().data, columns.start(axis, run), shape.widths[axis], count);
        }
        return count;
    }

    private void locate(Axis axis, MemorySegment data, long start, int width, int count) {
        int nowhere = shape.cells;
        for (int i = 0; i < count; i++) {
            double position = GridShape.position(data, start + (long) i * width, width);
            cells[i] = Double.isFinite(position) && cells[i] != nowhere
                    ? cells[i] * axis.cells() + axis.cellOf(position)
                    : nowhere;
        }
    }

    private void count(int rows) {
        for (int i = 0; i < rows; i++) {
            buckets[cells[i] >>> shift]++;
        }
    }

    private void distribute(FieldColumns columns, RowCursor run) {
        int count = locate(columns, run);
        Chunk chunk = run.chunk();
        MemorySegment entries = memory.entries;
        MemorySegment scratch = memory.scratch;
        long stride = shape.stride;
        for (int i = 0, from = run.from; i < count; i++) {
            int target = buckets[cells[i] >>> shift]++;
            targets[i] = target;
            Raw.setInt(scratch, (long) target << 2, cells[i]);
            Raw.setLong(entries, target * stride, entities.handleAt(chunk.entityIndex(from + i)));
        }
        for (int field = 0; field < shape.widths.length; field++) {
            scatter(chunk.data, columns.start(field, run), shape.widths[field], shape.offsets[field], count);
        }
    }

    private void scatter(MemorySegment data, long start, int width, int offset, int count) {
        MemorySegment entries = memory.entries;
        long stride = shape.stride;
        if (width == Integer.BYTES) {
            for (int i = 0; i < count; i++) {
                Raw.setInt(entries, targets[i] * stride + offset, Raw.getInt(data, start + ((long) i << 2)));
            }
            return;
        }
        for (int i = 0; i < count; i++) {
            Raw.setBits(entries, targets[i] * stride + offset, width, Raw.getBits(data, start + (long) i * width, width));
        }
    }

    private void sortBucket(int bucket, int from, int to, long copyAt) {
        MemorySegment scratch = memory.scratch;
        int mask = bucketCells.length - 1;
        Arrays.fill(bucketCells, 0);
        for (int i = from; i < to; i++) {
            bucketCells[Raw.getInt(scratch, (long) i << 2) & mask]++;
        }
        int firstCell = bucket << shift;
        int cellCount = Math.min(bucketCells.length, shape.cells + 1 - firstCell);
        for (int cell = 0, start = from; cell < cellCount; cell++) {
            int size = bucketCells[cell];
            bucketCells[cell] = start;
            start += size;
        }
        MemorySegment.copy(bucketCells, 0, memory.starts, ValueLayout.JAVA_INT, (long) firstCell << 2, cellCount);
        Raw.copy(memory.entries, (long) from * shape.stride, scratch, copyAt, (long) (to - from) * shape.stride);
        for (int first = from; first < to; first += targets.length) {
            int count = Math.min(targets.length, to - first);
            for (int i = 0; i < count; i++) {
                targets[i] = bucketCells[Raw.getInt(scratch, (long) (first + i) << 2) & mask]++;
            }
            for (int word = 0; word < shape.stride; word += Long.BYTES) {
                moveWords(copyAt + (long) (first - from) * shape.stride, word, count);
            }
        }
    }

    private void moveWords(long source, int word, int count) {
        MemorySegment scratch = memory.scratch;
        MemorySegment entries = memory.entries;
        long stride = shape.stride;
        for (int i = 0; i < count; i++) {
            Raw.setLong(entries, targets[i] * stride + word, Raw.getLong(scratch, source + i * stride + word));
        }
    }
}
