package dev.colonnade.core.spatial;

import dev.colonnade.core.selection.FieldColumns;
import dev.colonnade.core.selection.LiveSelection;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.view.RowCursor;
import dev.colonnade.memory.Block;
import dev.colonnade.memory.IntList;
import dev.colonnade.memory.Raw;
import dev.colonnade.memory.Workers;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/**
 * Fills a grid by a stable counting sort in two levels: first into a hundred or so buckets of adjacent cells, then each
 * bucket by cell. A single level would miss the cache on every entity; here each level's targets stay in it. In a grid
 * that fits the cache anyway, each cell is a bucket.
 *
 * <p>Each thread takes a share of the rows, and then of the buckets. A bucket holds the shares' entries in the order of
 * the shares, so their number does not show.
 */
final class CellSort {
    private static final int FEWEST_BUCKET_BITS = 7;
    private static final int LONGEST_RUN = 512;
    private static final int FEWEST_ROWS_PER_SHARE = 8192;
    private static final long CACHED_BYTES = 256 << 10;

    private final GridShape shape;
    private final GridMemory memory;
    private final Storage storage;
    private final List<Share> shares = new ArrayList<>();
    private final Sorting sorting = new Sorting();

    CellSort(GridShape shape, GridMemory memory, Storage storage) {
        this.shape = shape;
        this.memory = memory;
        this.storage = storage;
    }

    /** Replaces the contents, with room for {@code spare} further entries, or throws and keeps them. */
    void sort(LiveSelection selection, FieldColumns columns, boolean spare) {
        sorting.begin(columns);
        selection.forEachRun(columns, sorting.add);
        Block rowCells = storage.pool.allocate((long) sorting.rows * Integer.BYTES);
        try {
            sorting.run(rowCells.segment(), spare);
        } finally {
            if (!storage.guard.isClosed()) {
                storage.pool.release(rowCells);
            }
        }
    }

    /** One thread's working arrays, and the part of a sort that it does. */
    private final class Share {
        /** The cells of a run of rows, and the entries that those rows go to. */
        final int[] cells = new int[LONGEST_RUN];

        final int[] targets = new int[LONGEST_RUN];
        final CellFinder finder = new CellFinder(shape, cells);
        final EntryWords runEntries = new EntryWords(shape, storage, LONGEST_RUN);
        final KeyOrder keyOrder = new KeyOrder(shape, memory);

        /** How many of its rows each bucket has, and then where the next of them goes. */
        int[] buckets = new int[0];

        /** The same, for the cells of one bucket. */
        int[] bucketCells = new int[0];

        int firstRun;
        int endRun;
        int firstRow;
    }

    /** The sort under way. It is reused with its tasks, so that a rebuild in every frame makes little garbage. */
    @SuppressWarnings({"NullAway.Init", "UnnecessaryLambda"})
    private final class Sorting {
        final Consumer<RowCursor> add = this::add;

        private FieldColumns columns;
        private MemorySegment rowCells = MemorySegment.NULL;
        private int shareCount;
        private long copyAt;

        private final IntConsumer counting = share -> count(shares.get(share), rowCells);
        private final IntConsumer distributing = share -> distribute(shares.get(share), rowCells);
        private final IntConsumer sortingBuckets = share -> sortBuckets(share, shareCount, copyAt);

        /** Each run's first location, and its length. */
        private final IntList runs = new IntList();

        private int rows;

        /** A cell's bucket is its number without this many low bits. */
        private int shift;

        private int bucketCount;

        /** Each bucket's first entry, and last the number of entries. */
        private int[] bucketStarts = new int[0];

        void begin(FieldColumns columns) {
            this.columns = columns;
            runs.clear();
            rows = 0;
        }

        void add(RowCursor run) {
            for (int from = run.from; from < run.to; from += LONGEST_RUN) {
                runs.add(run.chunk().location(from));
                runs.add(Math.min(LONGEST_RUN, run.to - from));
            }
            rows += run.to - run.from;
        }

        void run(MemorySegment rowCells, boolean spare) {
            int count = Math.clamp(rows / FEWEST_ROWS_PER_SHARE, 1, storage.indexes.workers.size());
            Workers workers = count == 1 ? Workers.NONE : storage.indexes.workers;
            this.rowCells = rowCells;
            shareCount = count;
            chooseBuckets();
            divideRows(count);
            workers.run(count, counting);
            int largest = placeBuckets(count);
            // The scratch holds each entry's cell within its bucket, and after them a copy of one bucket.
            copyAt = Block.align((long) rows * Character.BYTES);
            memory.reserve(
                    (shape.cells + 1L) * Integer.BYTES,
                    (rows + (spare ? rows / 8L + 16 : 0)) * shape.stride,
                    shift == 0 ? 0 : copyAt + (long) largest * shape.stride);
            workers.run(count, distributing);
            if (shift == 0) {
                MemorySegment.copy(bucketStarts, 0, memory.starts, ValueLayout.JAVA_INT, 0, bucketCount);
            } else {
                workers.run(count, sortingBuckets);
            }
            if (shape.hasKeys && rows > 0) {
                workers.run(
                        count,
                        share -> shares.get(share).keyOrder.sort(firstCell(share, count), firstCell(share + 1, count)));
            }
            boolean strays = false;
            for (int share = 0; share < count; share++) {
                strays |= shares.get(share).finder.foundStray;
            }
            memory.filled(rows, Raw.getInt(memory.starts, (long) shape.cells * Integer.BYTES), strays);
        }

        private void chooseBuckets() {
            int bits = Integer.SIZE - Integer.numberOfLeadingZeros(shape.cells);
            boolean cached = (long) rows * shape.stride + 2L * Integer.BYTES * shape.cells <= CACHED_BYTES;
            shift = cached ? 0 : Math.clamp(bits - Math.max(FEWEST_BUCKET_BITS, bits / 2 - 3), 0, Character.SIZE);
            // Positions that are not finite go to one more cell, which no search reaches.
            bucketCount = (shape.cells >>> shift) + 1;
        }

        private void divideRows(int count) {
            while (shares.size() < count) {
                shares.add(new Share());
            }
            for (int number = 0, run = 0, row = 0; number < count; number++) {
                Share share = shares.get(number);
                share.firstRun = run;
                share.firstRow = row;
                for (; row < (number + 1L) * rows / count; run += 2) {
                    row += runs.get(run + 1);
                }
                share.endRun = run;
            }
        }

        private void count(Share share, MemorySegment rowCells) {
            if (share.buckets.length != bucketCount) {
                share.buckets = new int[bucketCount];
            }
            int[] buckets = share.buckets;
            int[] cells = share.cells;
            Arrays.fill(buckets, 0);
            share.finder.foundStray = false;
            for (int run = share.firstRun, row = share.firstRow; run < share.endRun; run += 2) {
                Chunk chunk = storage.chunks.at(runs.get(run));
                int from = runs.get(run) & Chunk.ROW_MASK;
                int length = runs.get(run + 1);
                share.finder.find(columns, chunk, from, length);
                for (int i = 0; storage.indexes.hasHidden() && i < length; i++) {
                    cells[i] = storage.indexes.isHidden(chunk.entityIndex(from + i)) ? shape.cells : cells[i];
                }
                for (int i = 0; i < length; i++) {
                    buckets[cells[i] >>> shift]++;
                }
                MemorySegment.copy(cells, 0, rowCells, ValueLayout.JAVA_INT, (long) row << 2, length);
                row += length;
            }
        }

        /** Turns the shares' counts into first entries, and returns the size of the largest bucket. */
        private int placeBuckets(int count) {
            int[] starts = bucketStarts.length == bucketCount + 1 ? bucketStarts : new int[bucketCount + 1];
            Arrays.fill(starts, 0);
            for (int share = 0; share < count; share++) {
                int[] sizes = shares.get(share).buckets;
                for (int bucket = 0; bucket < sizes.length; bucket++) {
                    int size = sizes[bucket];
                    sizes[bucket] = starts[bucket];
                    starts[bucket] += size;
                }
            }
            int largest = toStarts(starts, starts.length, 0);
            for (int share = 0; share < count; share++) {
                int[] firsts = shares.get(share).buckets;
                for (int bucket = 0; bucket < firsts.length; bucket++) {
                    firsts[bucket] += starts[bucket];
                }
            }
            bucketStarts = starts;
            return largest;
        }

        private void distribute(Share share, MemorySegment rowCells) {
            for (int run = share.firstRun, row = share.firstRow; run < share.endRun; run += 2) {
                int length = runs.get(run + 1);
                MemorySegment.copy(rowCells, ValueLayout.JAVA_INT, (long) row << 2, share.cells, 0, length);
                row += length;
                share.runEntries.load(
                        columns, storage.chunks.at(runs.get(run)), runs.get(run) & Chunk.ROW_MASK, length);
                aim(share, length);
                for (int word = 0; word < share.runEntries.words.length; word++) {
                    scatter(share.runEntries.words[word], word * Long.BYTES, share.targets, length);
                }
            }
        }

        private void aim(Share share, int count) {
            MemorySegment scratch = memory.scratch;
            int mask = (1 << shift) - 1;
            for (int i = 0; i < count; i++) {
                int cell = share.cells[i];
                int target = share.buckets[cell >>> shift]++;
                share.targets[i] = target;
                if (mask != 0) {
                    Raw.setChar(scratch, (long) target << 1, (char) (cell & mask));
                }
            }
        }

        // The loop is kept short, so that many of its cache misses are under way at once.
        private void scatter(long[] words, int offset, int[] targets, int count) {
            MemorySegment entries = memory.entries;
            long stride = shape.stride;
            for (int i = 0; i < count; i++) {
                Raw.setLong(entries, targets[i] * stride + offset, words[i]);
            }
        }

        private void sortBuckets(int number, int count, long copyAt) {
            int first = firstBucket(number, count);
            int end = firstBucket(number + 1, count);
            if (number == 0) {
                sortBuckets(shares.get(number), first, end, memory.scratch.asSlice(copyAt));
                return;
            }
            int largest = 0;
            for (int bucket = first; bucket < end; bucket++) {
                largest = Math.max(largest, bucketStarts[bucket + 1] - bucketStarts[bucket]);
            }
            // The number of threads must not decide whether a rebuild fits the budget.
            Block copy = storage.scratch.allocate((long) largest * shape.stride);
            try {
                sortBuckets(shares.get(number), first, end, copy.segment());
            } finally {
                storage.scratch.release(copy);
            }
        }

        private int firstBucket(int share, int count) {
            int bucket = 0;
            while (bucket < bucketCount && (share == count || bucketStarts[bucket] < (long) share * rows / count)) {
                bucket++;
            }
            return bucket;
        }

        private int firstCell(int share, int count) {
            return Math.min(firstBucket(share, count) << shift, shape.cells);
        }

        private void sortBuckets(Share share, int first, int end, MemorySegment copy) {
            if (share.bucketCells.length != 1 << shift) {
                share.bucketCells = new int[1 << shift];
            }
            int[] cells = share.bucketCells;
            for (int bucket = first; bucket < end; bucket++) {
                int from = bucketStarts[bucket];
                int to = bucketStarts[bucket + 1];
                countCells(cells, from, to);
                int firstCell = bucket << shift;
                int cellCount = Math.min(cells.length, shape.cells + 1 - firstCell);
                toStarts(cells, cellCount, from);
                MemorySegment.copy(cells, 0, memory.starts, ValueLayout.JAVA_INT, (long) firstCell << 2, cellCount);
                Raw.copy(memory.entries, (long) from * shape.stride, copy, 0, (long) (to - from) * shape.stride);
                place(cells, from, to, copy);
            }
        }

        private void countCells(int[] cells, int from, int to) {
            MemorySegment scratch = memory.scratch;
            Arrays.fill(cells, 0);
            for (int i = from; i < to; i++) {
                cells[Raw.getChar(scratch, (long) i << 1)]++;
            }
        }

        private void place(int[] cells, int from, int to, MemorySegment copy) {
            MemorySegment entries = memory.entries;
            MemorySegment scratch = memory.scratch;
            long stride = shape.stride;
            long read = 0;
            for (int i = from; i < to; i++, read += stride) {
                long handle = Raw.getLong(copy, read);
                long position = Raw.getLong(copy, read + Long.BYTES);
                long write = cells[Raw.getChar(scratch, (long) i << 1)]++ * stride;
                Raw.setLong(entries, write, handle);
                Raw.setLong(entries, write + Long.BYTES, position);
                for (long word = 2 * Long.BYTES; word < stride; word += Long.BYTES) {
                    Raw.setLong(entries, write + word, Raw.getLong(copy, read + word));
                }
            }
        }
    }

    /** Replaces sizes by the starts that they add up to, and returns the largest. */
    private static int toStarts(int[] sizes, int count, int first) {
        int largest = 0;
        for (int i = 0, start = first; i < count; i++) {
            int size = sizes[i];
            sizes[i] = start;
            start += size;
            largest = Math.max(largest, size);
        }
        return largest;
    }
}
