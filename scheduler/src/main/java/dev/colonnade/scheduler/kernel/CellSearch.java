package dev.colonnade.scheduler.kernel;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.colonnade.core.spatial.Axis;
import dev.colonnade.core.spatial.SortedCells;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * One thread's share of a {@link CellOrder}: it sorts records by cell, and puts neighbouring ones in a vector. A record
 * starts with two ints: its centre's cell, and for each axis how many cells its search reaches down and up from there.
 */
final class CellSearch {
    static final int HEADER = 2 * Integer.BYTES;

    /** The bits for how far a search reaches one way, and the most that it may, in cells. */
    private static final int REACH_BITS = 5;

    private static final int REACH_MASK = (1 << REACH_BITS) - 1;
    private static final int FURTHEST = 16;

    /** Places along an axis are rounded to ticks, of which a cell has two to this power. */
    private static final int TICK_BITS = 10;

    /** Rows whose cells are further apart than this share too few candidates to gain from one vector. */
    private static final int WIDEST_GAP = 3;

    private static final int[] ALL_ROWS = IntStream.range(0, Strip.ROWS).toArray();

    final WalkStage walk;

    private final CellOrder order;
    private final int axes;
    private final int size;
    private final int lanes = LaneEmitter.lanes();
    private final Strip strip = new Strip();
    private final Candidates candidates;
    private final Stretches stretches = new Stretches();

    /** For some rows of a strip: their numbers, their records' first two ints, and where their records start. */
    private final int[] rows = new int[Strip.ROWS];

    private final int[] rowCells = new int[Strip.ROWS];
    private final int[] rowReaches = new int[Strip.ROWS];
    private final int[] rowRecords = new int[Strip.ROWS];

    /** For each vector of a strip, its lowest and its highest cell along each of three axes. */
    private final int[] boxes = new int[6 * Strip.ROWS / lanes];

    private byte[] records = {};
    private int[] keys = {};

    /** The rows of a chunk's records; or where a batch's records start, in cell order. */
    private int[] listed = {};

    private int[] counts = {};
    private int[] places = {};
    private byte[] sorted = {};
    private int collected;

    CellSearch(CellOrder order) {
        this.order = order;
        this.walk = order.walk;
        this.axes = walk.kind.axes;
        this.size = order.recordSize;
        this.candidates = new Candidates(walk);
        strip.candidates = candidates;
    }

    /** Returns the furthest that a search may reach along an axis. Any further, and it could meet a cell twice. */
    static double furthest(Axis axis) {
        double cells = axis.wraps() ? Math.min(FURTHEST, 0.5 * (axis.cells() - 1)) : FURTHEST;
        return (cells - (slack(axis) + 1.0) / (1 << TICK_BITS)) / axis.scale();
    }

    /** Returns the records, with room for so many. */
    byte[] records(int count) {
        if (listed.length < count) {
            listed = new int[Math.min(count + count / 2, CellOrder.BATCH_ROWS)];
            keys = new int[listed.length];
            records = new byte[listed.length * size];
        }
        return records;
    }

    void beginChunk(int chunkRows) {
        var _ = records(chunkRows);
        collected = 0;
    }

    /** Takes the inputs of the rows of a strip that has been computed up to the walk. */
    void collect(SortedCells cells, Strip from, int stripRows) {
        int count = walk.findRows(from, stripRows, rows);
        walk.spreadArguments(from, stripRows);
        Arrays.fill(rowCells, 0, count, 0);
        Arrays.fill(rowReaches, 0, count, 0);
        for (int axis = 0, step = 1; axis < axes; step *= cells.axis(axis++).cells()) {
            double[] centres = from.doubles[walk.arguments[axis].column().index()];
            double[] reaches = from.doubles[walk.reach(axis).column().index()];
            locate(cells.axis(axis), step, 2 * REACH_BITS * axis, centres, reaches, count);
        }
        int kept = 0;
        for (int i = 0; i < count; i++) {
            if (rowCells[i] >= 0) {
                int record = collected + kept;
                Words.setInt(records, record * size, rowCells[i]);
                Words.setInt(records, record * size + Integer.BYTES, rowReaches[i]);
                keys[record] = order.bucketOf(rowCells[i]);
                listed[record] = from.first + rows[i];
                rows[kept] = rows[i];
                rowRecords[kept++] = record * size;
            }
        }
        collected += kept;
        Words.pack(from, order.inputs, rows, records, rowRecords, HEADER, kept);
    }

    /** Sorts a chunk's records by bucket, and writes its region. */
    void endChunk(MemorySegment memory, long region, int chunkRows, int buckets) {
        if (places.length < chunkRows) {
            places = new int[listed.length];
            sorted = new byte[records.length];
        }
        count(collected, buckets);
        MemorySegment.copy(counts, 0, memory, JAVA_INT, region, buckets + 1);
        Arrays.fill(places, 0, chunkRows, -1);
        for (int i = 0; i < collected; i++) {
            keys[i] = counts[keys[i]]++ * size;
            places[listed[i]] = keys[i];
        }
        for (int word = 0; word < HEADER + Words.sizeOf(order.inputs); word += Long.BYTES) {
            move(word);
        }
        long at = region + (buckets + 1L) * Integer.BYTES;
        MemorySegment.copy(places, 0, memory, JAVA_INT, at, chunkRows);
        MemorySegment.copy(sorted, 0, memory, JAVA_BYTE, at + (long) chunkRows * Integer.BYTES, collected * size);
    }

    /** Replaces the first records by their results. */
    void search(SortedCells cells, Script script, int count) {
        sort(count);
        strip.reserve(script.plan().places.columnCounts);
        script.point(strip, walk);
        candidates.open(cells);
        stretches.open(cells);
        for (int next = 0; next < count; ) {
            int vectors = 0;
            for (; vectors * lanes < Strip.ROWS && next < count; vectors++) {
                next += group(cells, vectors, next, Math.min(count - next, lanes));
            }
            runStrip(cells, vectors);
        }
        strip.objects = Strip.NO_OBJECTS;
    }

    /** Returns the ticks by which a reach is lengthened, for all rounding. */
    private static int slack(Axis axis) {
        double error = 4 * axis.safeReach(0, 0) * axis.scale();
        return 3 + (int) (Math.min(error, FURTHEST) * (1 << TICK_BITS));
    }

    /** Adds one axis to the rows' cells and reaches. A cell becomes negative if lanes cannot do the row's search. */
    private void locate(Axis axis, int step, int shift, double[] centres, double[] reaches, int count) {
        double furthest = furthest(axis);
        double ticks = axis.scale() * (1 << TICK_BITS);
        long lastTick = ((long) axis.cells() << TICK_BITS) - 1;
        int slack = slack(axis);
        for (int i = 0; i < count; i++) {
            double centre = centres[rows[i]];
            double far = reaches[rows[i]];
            if (!(Double.isFinite(centre) && far >= 0 && far <= furthest)) {
                rowCells[i] = Integer.MIN_VALUE;
                continue;
            }
            long tick = Math.min(Math.max((long) ((axis.fold(centre) - axis.min()) * ticks), 0), lastTick);
            int inCell = (int) tick & ((1 << TICK_BITS) - 1);
            int reach = (int) (far * ticks) + slack;
            rowCells[i] += (int) (tick >>> TICK_BITS) * step;
            rowReaches[i] |=
                    (-((inCell - reach) >> TICK_BITS) | ((inCell + reach) >> TICK_BITS) << REACH_BITS) << shift;
        }
    }

    private void move(int word) {
        for (int i = 0; i < collected; i++) {
            Words.setLong(sorted, keys[i] + word, Words.getLong(records, i * size + word));
        }
    }

    /** Leaves in {@link #counts} where the records with each key start, and last where they end. */
    private void count(int count, int keyCount) {
        counts = counts.length <= keyCount ? new int[2 * keyCount] : counts;
        Arrays.fill(counts, 0, keyCount + 1, 0);
        for (int i = 0; i < count; i++) {
            counts[keys[i] + 1]++;
        }
        for (int key = 0, sum = 0; key <= keyCount; key++) {
            sum += counts[key];
            counts[key] = sum;
        }
    }

    /** Lists the records in cell order. Where there are far more cells than records, several count as one. */
    private void sort(int count) {
        for (int i = 0; i < count; i++) {
            keys[i] = Words.getInt(records, i * size);
        }
        int lowest = Integer.MAX_VALUE;
        int highest = 0;
        for (int i = 0; i < count; i++) {
            lowest = Math.min(lowest, keys[i]);
            highest = Math.max(highest, keys[i]);
        }
        int shift = Integer.SIZE - Integer.numberOfLeadingZeros((highest - lowest) / (8 * count));
        for (int i = 0; i < count; i++) {
            keys[i] = (keys[i] - lowest) >>> shift;
        }
        count(count, ((highest - lowest) >>> shift) + 1);
        for (int i = 0; i < count; i++) {
            listed[counts[keys[i]]++] = i * size;
        }
    }

    /** Fills a vector with up to so many of the listed records, from one on, and returns how many it took. */
    private int group(SortedCells cells, int vector, int first, int most) {
        Axis alongX = cells.axis(0);
        int cell = Words.getInt(records, listed[first]);
        int line = cell / alongX.cells();
        int lineStart = line * alongX.cells();
        int lowX = Integer.MAX_VALUE;
        int highX = Integer.MIN_VALUE;
        // A bit for each member's reach down and up along y, and then along z.
        long reachesY = 0;
        long reachesZ = 0;
        int members = 0;
        for (; members < most; members++) {
            int record = listed[first + members];
            int x = Words.getInt(records, record) - lineStart;
            int reaches = Words.getInt(records, record + Integer.BYTES);
            int low = Math.min(lowX, x - (reaches & REACH_MASK));
            int high = Math.max(highX, x + (reaches >>> REACH_BITS & REACH_MASK));
            if (Integer.compareUnsigned(x, alongX.cells()) >= 0
                    || Math.abs(x + lineStart - cell) > WIDEST_GAP
                    || (alongX.wraps() && high - low >= alongX.cells())) {
                break;
            }
            cell = x + lineStart;
            lowX = low;
            highX = high;
            reachesY |= mark(reaches >>> (2 * REACH_BITS));
            reachesZ |= mark(reaches >>> (4 * REACH_BITS));
            rowRecords[vector * lanes + members] = record;
        }
        int layer = axes == 2 ? 0 : line / cells.axis(1).cells();
        boxes[6 * vector] = lowX;
        boxes[6 * vector + 1] = highX;
        boolean fits = setBox(
                6 * vector + 2, cells.axis(1), line - layer * cells.axis(1).cells(), reachesY);
        fits &= axes == 2 || setBox(6 * vector + 4, cells.axis(2), layer, reachesZ);
        if (!fits && members > 1) {
            return group(cells, vector, first, members - 1);
        }
        // Idle lanes repeat a row, and so write the same result.
        for (int lane = members; lane < lanes; lane++) {
            rowRecords[vector * lanes + lane] = listed[first];
        }
        return members;
    }

    private static long mark(int reaches) {
        return 1L << (reaches & REACH_MASK) | 1L << Integer.SIZE << (reaches >>> REACH_BITS & REACH_MASK);
    }

    /** Returns false if the box meets a cell twice, which that of one row never does. */
    private boolean setBox(int at, Axis axis, int cell, long marks) {
        boxes[at] = cell - (Integer.SIZE - 1 - Integer.numberOfLeadingZeros((int) marks));
        boxes[at + 1] = cell + (Integer.SIZE - 1 - Long.numberOfLeadingZeros(marks));
        return !axis.wraps() || boxes[at + 1] - boxes[at] < axis.cells();
    }

    private void runStrip(SortedCells cells, int vectors) {
        int count = vectors * lanes;
        Words.unpack(strip, order.inputs, ALL_ROWS, records, rowRecords, HEADER, count);
        for (int i = 0; i < walk.carried.length; i++) {
            strip.assign(walk.carried[i], walk.firsts[i], count);
        }
        for (int axis = 0; axis < axes; axis++) {
            fold(
                    cells.axis(axis),
                    strip.doubles[walk.arguments[axis].column().index()],
                    candidates.centres[axis],
                    count);
        }
        int first = 0;
        for (int vector = 0; vector < vectors; vector++) {
            first = addCandidates(cells, first, vector);
        }
        runLanes(cells, first, vectors);
        Words.pack(strip, walk.carried, ALL_ROWS, records, rowRecords, 0, count);
    }

    /** Adds a vector's candidates to those of the vectors from a first one on. Returns the first that still waits. */
    private int addCandidates(SortedCells cells, int first, int vector) {
        int waiting = first;
        for (int axis = 0; axis < axes; axis++) {
            stretches.span(axis, boxes[6 * vector + 2 * axis], boxes[6 * vector + 2 * axis + 1]);
        }
        while (stretches.next()) {
            int rest = candidates.add(stretches.from, stretches.to, stretches.turns);
            while (rest < stretches.to) {
                // The vector goes on afterwards, from the values that it leaves in its columns.
                candidates.endVector();
                runLanes(cells, waiting, vector + 1);
                waiting = vector;
                rest = candidates.add(rest, stretches.to, stretches.turns);
            }
        }
        candidates.endVector();
        return waiting;
    }

    private void runLanes(SortedCells cells, int fromVector, int toVector) {
        candidates.fetch(cells, strip);
        WalkStage.Part part = Objects.requireNonNull(walk.lanes);
        strip.base += part.base();
        part.stage().run(strip, fromVector * lanes, toVector * lanes);
        strip.base -= part.base();
        candidates.clear();
    }

    private static void fold(Axis axis, double[] centres, double[] folded, int count) {
        for (int i = 0; i < count; i++) {
            folded[i] = axis.fold(centres[i]);
        }
    }
}
