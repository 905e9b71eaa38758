package dev.colonnade.scheduler.kernel;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.colonnade.core.pass.ChunkRows;
import dev.colonnade.core.spatial.SortedCells;
import dev.colonnade.memory.Block;
import dev.colonnade.memory.Raw;
import dev.colonnade.scheduler.kernel.Strip.Scratch;
import dev.colonnade.scheduler.kernel.WalkStage.Operand;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Does one search for all of a system's rows before its run, in the order of their centres' cells, so that the rows in
 * a vector share their candidates. It changes nothing and calls no user code. A row's result does not depend on which
 * rows it is put with, and the {@link WalkStage} still searches for any row that is left out here.
 *
 * <ol>
 *   <li>{@link #collect}: each chunk writes a record of each row's inputs to a region of its own, sorted into buckets of
 *       adjacent cells.
 *   <li>{@link #search}: each batch takes one bucket's records from many chunks, and replaces them by the results.
 *   <li>{@link #deliver}: in the run itself, each strip takes its results.
 * </ol>
 *
 * <p>A region holds the first record of each bucket and the end of the last, where each row's record starts or -1, and the records.
 */
public final class CellOrder {
    /** A batch stays in the second-level cache. */
    static final int BATCH_ROWS = 12_288;

    /** The fewer buckets there are, the longer is the piece that a batch takes from each chunk. */
    private static final int ROWS_PER_BUCKET = 5000;

    private static final int MOST_BUCKETS = 512;

    final WalkStage walk;

    /** What a record holds after its header, until its results replace all of it, and its bytes. */
    final Scratch[] inputs;

    final int recordSize;

    private final SystemKernel system;
    private final List<CellSearch> workers = new ArrayList<>();
    private final AtomicLong used = new AtomicLong();

    /** By bucket, the rows and the first task of the batch that is being cut. */
    private final int[] rows = new int[MOST_BUCKETS];

    private final int[] firsts = new int[MOST_BUCKETS];

    // These describe the current run.
    private @Nullable SortedCells cells;
    private @Nullable Block block;

    private MemorySegment memory = MemorySegment.NULL;
    private int version;
    private int buckets;
    private long bucketScale;
    private int tasks;

    /** By task, its chunk's id and size, and where its region starts or -1. */
    private int[] ids = {};

    private int[] sizes = {};
    private long[] regions = {};

    /** By chunk id, its task. An entry from an earlier run is told by its task's id. */
    private int[] taskOf = {};

    /** For each batch: its bucket, its first task, the task after its last, and its number of rows. */
    private int[] batches = {};

    /** The results that a thread has fetched for the chunk that it is working on. */
    static final class Results {
        private final int[] rows = new int[Strip.ROWS];
        private final int[] records = new int[Strip.ROWS];
        private int[] places = {};
        private byte[] words = {};
        boolean areFetched;
    }

    CellOrder(SystemKernel system, WalkStage walk) {
        this.system = system;
        this.walk = walk;
        List<Scratch> columns = new ArrayList<>();
        for (int i = 0; i < walk.arguments.length; i++) {
            if (i < walk.kind.axes || walk.arguments[i].uniform() < 0) {
                columns.add(walk.arguments[i].column());
            }
        }
        for (Operand first : walk.firsts) {
            if (first.uniform() < 0) {
                columns.add(first.column());
            }
        }
        columns.addAll(List.of(walk.imports));
        this.inputs = columns.stream().distinct().toArray(Scratch[]::new);
        int bytes = Math.max(CellSearch.HEADER + Words.sizeOf(inputs), Words.sizeOf(walk.carried));
        this.recordSize = (bytes + Long.BYTES - 1) & -Long.BYTES;
    }

    /** Takes the memory for a run of so many chunks and rows, on the calling thread. */
    public void begin(int chunks, int rows, int threads) {
        SortedCells source = cells();
        buckets = Math.min(Math.clamp(rows / ROWS_PER_BUCKET, 1, MOST_BUCKETS), source.cells());
        bucketScale = ((long) buckets << Integer.SIZE) / source.cells();
        tasks = chunks;
        if (ids.length < chunks) {
            ids = new int[2 * chunks];
            sizes = new int[ids.length];
            regions = new long[ids.length];
        }
        Arrays.fill(regions, -1);
        while (workers.size() < threads) {
            workers.add(new CellSearch(this));
        }
        used.set(0);
        version = source.version();
        block = system.lookups()
                .scratch()
                .allocate((long) rows * (Integer.BYTES + recordSize) + chunks * (buckets + 1L) * Integer.BYTES);

        memory = block.segment();
    }

    /** Takes the inputs of one chunk's rows. */
    public void collect(int worker, int task, ChunkRows chunk) {
        long bytes = (buckets + 1L + chunk.size()) * Integer.BYTES + (long) chunk.size() * recordSize;
        long region = used.getAndAdd(bytes);
        // A query with a sparse term may have fewer rows than its chunks.
        if (region + bytes <= memory.byteSize()) {
            CellSearch search = workers.get(worker);
            search.beginChunk(chunk.size());
            StripRunner.of(chunk).collect(system, cells(), search);
            search.endChunk(memory, region, chunk.size(), buckets);
            ids[task] = chunk.id();
            sizes[task] = chunk.size();
            regions[task] = region;
        }
    }

    /** Cuts what has been collected into batches, on the calling thread, and returns their number. */
    public int cut() {
        int count = 0;
        Arrays.fill(rows, 0, buckets, 0);
        Arrays.fill(firsts, 0, buckets, 0);
        for (int task = 0; task < tasks; task++) {
            if (regions[task] < 0) {
                continue;
            }
            if (ids[task] >= taskOf.length) {
                taskOf = Arrays.copyOf(taskOf, 2 * ids[task] + 1);
            }
            taskOf[ids[task]] = task;
            for (int bucket = 0; bucket < buckets; bucket++) {
                int more = start(task, bucket + 1) - start(task, bucket);
                if (rows[bucket] + more > BATCH_ROWS) {
                    addBatch(count++, bucket, firsts[bucket], task, rows[bucket]);
                    firsts[bucket] = task;
                    rows[bucket] = 0;
                }
                rows[bucket] += more;
            }
        }
        for (int bucket = 0; bucket < buckets; bucket++) {
            if (rows[bucket] > 0) {
                addBatch(count++, bucket, firsts[bucket], tasks, rows[bucket]);
            }
        }
        return count;
    }

    /** Does the searches of one batch. */
    public void search(int worker, int batch) {
        CellSearch search = workers.get(worker);
        int count = batches[4 * batch + 3];
        exchange(batch, search.records(count), false);
        search.search(cells(), system.script(), count);
        exchange(batch, search.records(count), true);
    }

    /** Gives the memory back, once the run is over. */
    void end() {
        if (block != null) {
            system.lookups().scratch().release(block);
        }
        block = null;
        memory = MemorySegment.NULL;
        tasks = 0;
    }

    int bucketOf(int cell) {
        return (int) ((cell * bucketScale) >>> Integer.SIZE);
    }

    void prepare(SortedCells source) {
        cells = source;
    }

    /** Gives some of a strip's rows their results. Those that have none stay in the list, and their number is returned. */
    int deliver(Strip strip, int[] rows, int count) {
        int id = Objects.requireNonNull(strip.rows).id();
        int task = id < taskOf.length ? taskOf[id] : tasks;
        if (task >= tasks || regions[task] < 0 || ids[task] != id || cells().version() != version) {
            return count;
        }
        Results results = strip.results(walk.number);
        if (!results.areFetched) {
            int bytes = start(task, buckets) * recordSize;
            results.words = results.words.length < bytes ? new byte[bytes + bytes / 4] : results.words;
            results.places = results.places.length < sizes[task] ? new int[2 * sizes[task]] : results.places;
            long places = regions[task] + (buckets + 1L) * Integer.BYTES;
            MemorySegment.copy(memory, JAVA_INT, places, results.places, 0, sizes[task]);
            MemorySegment.copy(memory, JAVA_BYTE, recordsOf(task), results.words, 0, bytes);
            results.areFetched = true;
        }
        int found = 0;
        int left = 0;
        for (int i = 0; i < count; i++) {
            int record = results.places[strip.first + rows[i]];
            if (record < 0) {
                rows[left++] = rows[i];
            } else {
                results.rows[found] = rows[i];
                results.records[found++] = record;
            }
        }
        Words.unpack(strip, walk.carried, results.rows, results.words, results.records, 0, found);
        return left;
    }

    /** Copies a batch's records to an array, or back. */
    private void exchange(int batch, byte[] records, boolean back) {
        int bucket = batches[4 * batch];
        for (int task = batches[4 * batch + 1], done = 0; task < batches[4 * batch + 2]; task++) {
            if (regions[task] >= 0) {
                long at = recordsOf(task) + (long) start(task, bucket) * recordSize;
                int bytes = (start(task, bucket + 1) - start(task, bucket)) * recordSize;
                if (back) {
                    MemorySegment.copy(records, done, memory, JAVA_BYTE, at, bytes);
                } else {
                    MemorySegment.copy(memory, JAVA_BYTE, at, records, done, bytes);
                }
                done += bytes;
            }
        }
    }

    private int start(int task, int bucket) {
        return Raw.getInt(memory, regions[task] + (long) bucket * Integer.BYTES);
    }

    private long recordsOf(int task) {
        return regions[task] + (buckets + 1L + sizes[task]) * Integer.BYTES;
    }

    private void addBatch(int number, int bucket, int from, int to, int rows) {
        if (batches.length < 4 * (number + 1)) {
            batches = Arrays.copyOf(batches, 8 * (number + 1));
        }
        batches[4 * number] = bucket;
        batches[4 * number + 1] = from;
        batches[4 * number + 2] = to;
        batches[4 * number + 3] = rows;
    }

    private SortedCells cells() {
        return Objects.requireNonNull(cells);
    }
}
