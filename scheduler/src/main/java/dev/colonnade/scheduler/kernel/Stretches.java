package dev.colonnade.scheduler.kernel;

import dev.colonnade.core.spatial.Axis;
import dev.colonnade.core.spatial.CellWindow;
import dev.colonnade.core.spatial.SortedCells;
import dev.colonnade.memory.Raw;
import java.lang.foreign.MemorySegment;

/** The entries in a box of a grid's cells, in rising order, as stretches of cells that are adjacent along x. */
final class Stretches {
    /** The entries of the current stretch, which is not empty. */
    int from;

    int to;

    /** For each of three axes, two bits: 1 if its images in the box lie a turn below its positions, and 2 if above. */
    int turns;

    private final Span x = new Span();
    private final Span y = new Span();
    private final Span z = new Span();
    private MemorySegment starts = MemorySegment.NULL;
    private CellWindow window = new CellWindow(0, 0, 0, null);
    private int stepX;
    private int stepY;
    private int stepZ;

    /** A box's cells along one axis. If it crosses the end of a wrapped axis, the part from cell 0 on comes first. */
    private static final class Span {
        int cells;
        boolean wraps;
        int count;

        /** The number of cells in the first part, and the first cell of the second. */
        int wrapped;

        int first;
        boolean startsBelow;

        void set(int low, int high) {
            boolean crosses = wraps && (low < 0 || high >= cells) && high - low < cells;
            startsBelow = crosses && low < 0;
            if (crosses) {
                first = startsBelow ? low + cells : low;
                count = high - low + 1;
                wrapped = first + count - cells;
            } else if (wraps && high - low >= cells) {
                first = 0;
                count = cells;
                wrapped = 0;
            } else {
                first = Math.min(Math.max(low, 0), cells - 1);
                count = Math.min(Math.max(high, 0), cells - 1) - first + 1;
                wrapped = 0;
            }
        }

        int cell(int step) {
            return step < wrapped ? step : first + step - wrapped;
        }

        int turn(int step) {
            return step < wrapped ? (startsBelow ? 0 : 2) : startsBelow ? 1 : 0;
        }
    }

    void open(SortedCells cells) {
        starts = cells.starts();
        window = cells.window();
        for (int axis = 0; axis < 3; axis++) {
            span(axis).cells = axis < cells.axes() ? cells.axis(axis).cells() : 1;
            span(axis).wraps = axis < cells.axes() && cells.axis(axis).wraps();
        }
        z.set(0, 0);
    }

    /** Sets the box's cells along an axis. They may lie past its ends, and if they go more than all round, turns mean nothing. */
    void span(int axis, int low, int high) {
        span(axis).set(low, high);
        stepX = 0;
        stepY = 0;
        stepZ = 0;
    }

    /** Sets them to those within reach of a folded centre. */
    void span(int number, Axis axis, double centre, double reach) {
        double safeReach = axis.safeReach(centre, reach);
        span(number, cellAt(axis, centre - safeReach), cellAt(axis, centre + safeReach));
    }

    boolean next() {
        while (stepZ < z.count) {
            int end = stepX < x.wrapped ? x.wrapped : x.count;
            long cell = window.search((z.cell(stepZ) * y.cells + y.cell(stepY)) * x.cells + x.cell(stepX));
            from = Raw.getInt(starts, cell << 2);
            to = Raw.getInt(starts, (cell + end - stepX) << 2);
            turns = x.turn(stepX) | y.turn(stepY) << 2 | z.turn(stepZ) << 4;
            stepX = end;
            if (end == x.count) {
                stepX = 0;
                if (++stepY == y.count) {
                    stepY = 0;
                    stepZ++;
                }
            }
            if (from < to) {
                return true;
            }
        }
        return false;
    }

    private Span span(int axis) {
        return axis == 0 ? x : axis == 1 ? y : z;
    }

    private static int cellAt(Axis axis, double position) {
        int cell = (int) Math.floor((position - axis.min()) * axis.scale());
        return Math.min(Math.max(cell, -axis.cells()), 2 * axis.cells());
    }
}
