package dev.colonnade.scheduler.kernel;

import dev.colonnade.core.spatial.Axis;
import dev.colonnade.core.spatial.SortedCells;
import dev.colonnade.memory.Raw;
import dev.colonnade.scheduler.graph.Item;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.util.Arrays;

/**
 * The entries that consecutive vectors of rows are to be tested against. Generated code reads the fields. It reads
 * copies in arrays, since the checks of a segment would more than double its time, and the vectors share most entries.
 */
final class Candidates {
    private static final int MOST_ENTRIES = 4096;
    private static final int MOST_STRETCHES = 1024;

    /** For each axis, the rows' folded centres. */
    final double[][] centres = new double[3][Strip.ROWS];

    /** Each vector's first stretch, and last the number of stretches. */
    final int[] firsts = new int[Strip.ROWS + 1];

    /** For each stretch: where its entries start and end, its {@link Stretches#turns}, and its run. */
    final int[] stretches = new int[4 * MOST_STRETCHES];

    /** For each axis and each value of its turn, what to take from a position to get its image. */
    final double[][] shifts = new double[3][4];

    /** The entries' positions along each axis, and a column for each of the walk's reads of a cell. */
    final double[][] positions;

    final Object[] cells;

    private final WalkStage walk;
    private final long[] starts = new long[MOST_ENTRIES];

    /** The ranges of entries to copy. The stretches along one line of cells mostly overlap, and so make one. */
    private final int[] runFrom = new int[MOST_STRETCHES];

    private final int[] runTo = new int[MOST_STRETCHES];

    /** The run of the last vector's first stretch, of its second, and so on. */
    private final int[] lastRuns = new int[MOST_STRETCHES];

    private int vectors;
    private int count;
    private int runs;
    private int entries;

    Candidates(WalkStage walk) {
        this.walk = walk;
        this.positions = new double[walk.kind.axes][MOST_ENTRIES];
        this.cells = new Object[walk.reads.length];
        for (int i = 0; i < cells.length; i++) {
            Class<?> type = switch (walk.reads[i].column().kind()) {
                case LONG -> long.class;
                case FLOAT -> float.class;
                case DOUBLE -> double.class;
                default -> int.class;
            };
            cells[i] = Array.newInstance(type, walk.reads[i].item().part() == Item.Part.CELL ? MOST_ENTRIES : 0);
        }
    }

    /** Returns candidates that take generated code every way that it can go, and are near to nothing. */
    static Candidates sample(WalkStage walk, int vectors) {
        Candidates sample = new Candidates(walk);
        Arrays.fill(sample.positions[0], Double.NaN);
        for (int vector = 0; vector < vectors; vector++) {
            sample.firsts[vector + 1] = sample.firsts[vector] + (vector + 1) % 3;
        }
        for (int stretch = 0; stretch < sample.firsts[vectors]; stretch++) {
            sample.stretches[4 * stretch + 1] = stretch % 3 == 0 ? 1 : 4;
        }
        return sample;
    }

    void open(SortedCells source) {
        for (int number = 0; number < source.axes(); number++) {
            Axis axis = source.axis(number);
            shifts[number][1] = axis.max() - axis.min();
            shifts[number][2] = -shifts[number][1];
        }
        clear();
    }

    void clear() {
        vectors = 0;
        count = 0;
        runs = 0;
        entries = 0;
    }

    /** Gives the current vector as many entries of a stretch as there is room for, and returns the first of the rest. */
    int add(int from, int to, int turns) {
        if (count == MOST_STRETCHES) {
            return from;
        }
        int number = count - firsts[vectors];
        int run = lastRuns[number];
        if (run >= runs || from < runFrom[run] || from > runTo[run]) {
            run = runs++;
            lastRuns[number] = run;
            runFrom[run] = from;
            runTo[run] = from;
        }
        int end = Math.min(to, runTo[run] + MOST_ENTRIES - entries);
        entries += Math.max(0, end - runTo[run]);
        runTo[run] = Math.max(runTo[run], end);
        if (end > from) {
            stretches[4 * count] = from;
            stretches[4 * count + 1] = end;
            stretches[4 * count + 2] = turns;
            stretches[4 * count++ + 3] = run;
        }
        return end;
    }

    void endVector() {
        firsts[++vectors] = count;
    }

    /** Copies the entries, and makes the stretches refer to the copies. A strip holds the walk's uniform values. */
    void fetch(SortedCells source, Strip strip) {
        long stride = source.stride();
        for (int run = 0, at = 0; run < runs; run++) {
            int from = runFrom[run];
            runFrom[run] -= at;
            for (int entry = from; entry < runTo[run]; entry++) {
                starts[at++] = entry * stride;
            }
        }
        for (int stretch = 0; stretch < 4 * count; stretch += 4) {
            stretches[stretch] -= runFrom[stretches[stretch + 3]];
            stretches[stretch + 1] -= runFrom[stretches[stretch + 3]];
        }
        MemorySegment memory = source.entries();
        for (int axis = 0; axis < positions.length; axis++) {
            if (source.isDouble(axis)) {
                NeighbourLister.read(memory, starts, source.positionOffset(axis), 0, positions[axis], entries);
            } else {
                widen(memory, source.positionOffset(axis), positions[axis]);
            }
        }
        for (int i = 0; i < cells.length; i++) {
            WalkStage.Read read = walk.reads[i];
            if (read.item().part() == Item.Part.CELL) {
                int offset = (int) strip.bits[strip.base + read.uniform()];
                NeighbourLister.read(memory, starts, offset, read.item().width(), cells[i], entries);
            }
        }
    }

    private void widen(MemorySegment memory, int offset, double[] column) {
        for (int i = 0; i < entries; i++) {
            column[i] = Raw.getFloat(memory, starts[i] + offset);
        }
    }
}
