package dev.colonnade.core.spatial;

import dev.colonnade.core.selection.FieldColumns;
import dev.colonnade.core.selection.LiveSelection;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.view.RowCursor;
import dev.colonnade.memory.Block;
import dev.colonnade.memory.Raw;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;

/**
 * Fills a grid by a stable counting sort in two levels: first into a hundred or so buckets of adjacent cells, then each
 * bucket by cell. A single level would miss the cache on every entity; here each level's targets stay in it.
 */
final class CellSort {
    private static final int FEWEST_BUCKET_BITS = 7;

    private final GridShape shape;
    private final GridMemory memory;
    private final Storage storage;
    /** A cell's bucket is its number without this many low bits. */
    private final int shift;
    /** Each bucket's size, and then where its next entry goes. */
    private final int[] buckets;
    /** The same, for the cells of one bucket. */
    private final int[] bucketCells;
    /** The cells of a run of rows. */
    private final int[] cells = new int[Chunk.ROWS];

    /** The entries that those rows go to. */
    private final int[] targets = new int[Chunk.ROWS];

    private final EntryWords runEntries;
    private final CellFinder finder;
    /** The rows that the current pass has been through. */
    private int done;

    CellSort(GridShape shape, GridMemory memory, Storage storage) {
        this.shape = shape;
        this.memory = memory;
        this.storage = storage;
        this.runEntries = new EntryWords(shape, storage.entities);
        this.finder = new CellFinder(shape, cells);
        int bits = Integer.SIZE - Integer.numberOfLeadingZeros(shape.cells);
        this.shift = Math.clamp(bits - Math.max(FEWEST_BUCKET_BITS, bits / 2 - 3), 0, Character.SIZE);
        // Positions that are not finite go to one more cell, which no search reaches.
        this.buckets = new int[(shape.cells >>> shift) + 1];
        this.bucketCells = new int[1 << shift];
    }

    void sort(LiveSelection selection) {
        FieldColumns columns = selection.columnsOf(shape.fields);
        int rows = selection.count(columns);
        Block block = storage.pool.allocate((long) rows * Integer.BYTES);
        try {
            Arrays.fill(buckets, 0);
            finder.hasStrays = false;
            done = 0;
            selection.forEachRun(columns, run -> count(columns, run, block.segment()));
            // The scratch holds each entry's cell within its bucket, and after them a copy of one bucket.
            long copyAt = Block.align((long) rows * Character.BYTES);
            done = 0;
            // An ordered selection needs memory to start, so the old contents go only once it has.
            selection.forEachRun(columns, run -> {
                if (done == 0) {
                    makeRoom(rows, copyAt);
                }
                distribute(columns, run, block.segment());
            });
            if (rows == 0) {
                makeRoom(rows, copyAt);
            }
            for (int bucket = 0; bucket < buckets.length; bucket++) {
                sortBucket(bucket, bucket == 0 ? 0 : buckets[bucket - 1], buckets[bucket], copyAt);
            }
            memory.hasStrays = finder.hasStrays;
            memory.size = Raw.getInt(memory.starts, (long) shape.cells * Integer.BYTES);
        } finally {
            storage.pool.release(block);
        }
    }

    private void makeRoom(int rows, long copyAt) {
        long largest = Arrays.stream(buckets).max().orElseThrow();
        memory.reserve((shape.cells + 1L) * Integer.BYTES, (long) rows * shape.stride, copyAt + largest * shape.stride);
        toStarts(buckets, buckets.length, 0);
    }

    private static void toStarts(int[] sizes, int count, int first) {
        for (int i = 0, start = first; i < count; i++) {
            int size = sizes[i];
            sizes[i] = start;
            start += size;
        }
    }

    private void count(FieldColumns columns, RowCursor run, MemorySegment rowCells) {
        int count = run.to - run.from;
        finder.find(columns, run);
        for (int i = 0; i < count; i++) {
            buckets[cells[i] >>> shift]++;
        }
        MemorySegment.copy(cells, 0, rowCells, ValueLayout.JAVA_INT, (long) done << 2, count);
        done += count;
    }

    private void distribute(FieldColumns columns, RowCursor run, MemorySegment rowCells) {
        int count = run.to - run.from;
        MemorySegment.copy(rowCells, ValueLayout.JAVA_INT, (long) done << 2, cells, 0, count);
        done += count;
        runEntries.load(columns, run);
        aim(count);
        for (int word = 0; word < runEntries.words.length; word++) {
            scatter(runEntries.words[word], word * Long.BYTES, count);
        }
    }

    private void aim(int count) {
        MemorySegment scratch = memory.scratch;
        int mask = bucketCells.length - 1;
        for (int i = 0; i < count; i++) {
            int cell = cells[i];
            int target = buckets[cell >>> shift]++;
            targets[i] = target;
            Raw.setChar(scratch, (long) target << 1, (char) (cell & mask));
        }
    }

    // The loop is kept short, so that many of its cache misses are under way at once.
    private void scatter(long[] words, int offset, int count) {
        MemorySegment entries = memory.entries;
        long stride = shape.stride;
        for (int i = 0; i < count; i++) {
            Raw.setLong(entries, targets[i] * stride + offset, words[i]);
        }
    }

    private void sortBucket(int bucket, int from, int to, long copyAt) {
        Arrays.fill(bucketCells, 0);
        countCells(from, to);
        int firstCell = bucket << shift;
        int cellCount = Math.min(bucketCells.length, shape.cells + 1 - firstCell);
        toStarts(bucketCells, cellCount, from);
        MemorySegment.copy(bucketCells, 0, memory.starts, ValueLayout.JAVA_INT, (long) firstCell << 2, cellCount);
        Raw.copy(memory.entries, (long) from * shape.stride, memory.scratch, copyAt, (long) (to - from) * shape.stride);
        place(from, to, copyAt);
    }

    private void countCells(int from, int to) {
        MemorySegment scratch = memory.scratch;
        for (int i = from; i < to; i++) {
            bucketCells[Raw.getChar(scratch, (long) i << 1)]++;
        }
    }

    private void place(int from, int to, long copyAt) {
        MemorySegment entries = memory.entries;
        MemorySegment scratch = memory.scratch;
        long stride = shape.stride;
        long read = copyAt;
        for (int i = from; i < to; i++, read += stride) {
            long handle = Raw.getLong(scratch, read);
            long position = Raw.getLong(scratch, read + Long.BYTES);
            long write = bucketCells[Raw.getChar(scratch, (long) i << 1)]++ * stride;
            Raw.setLong(entries, write, handle);
            Raw.setLong(entries, write + Long.BYTES, position);
            for (long word = 2 * Long.BYTES; word < stride; word += Long.BYTES) {
                Raw.setLong(entries, write + word, Raw.getLong(scratch, read + word));
            }
        }
    }
}
