package dev.colonnade.core.spatial;

import dev.colonnade.core.selection.FieldColumns;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.view.RowCursor;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;

/** Works out the cell of each row of a run. A position that is not finite gets the cell after the last. */
final class CellFinder {
    /** Added to it, a whole number shows in the low bits. Unlike a cast, that keeps NaN out of range. */
    private static final double WHOLE = 0x1.8p52;

    private static final long WHOLE_BITS = Double.doubleToRawLongBits(WHOLE);

    /** Set when a finite position is outside the bounds of a wrapped axis. */
    boolean hasStrays;

    private final GridShape shape;
    private final int[] cells;
    private final float[] floats = new float[Chunk.ROWS];
    private final double[] positions = new double[Chunk.ROWS];
    private final long[] steps = new long[Chunk.ROWS];

    /** The results go to {@code cells}. */
    CellFinder(GridShape shape, int[] cells) {
        this.shape = shape;
        this.cells = cells;
    }

    void find(FieldColumns columns, RowCursor run) {
        int count = run.to - run.from;
        Arrays.fill(cells, 0, count, 0);
        int cellsPerStep = 1;
        for (int axis = 0; axis < shape.axes.length; axis++) {
            load(run.chunk().data, columns.start(axis, run), shape.widths[axis], count);
            add(shape.axes[axis], cellsPerStep, count);
            cellsPerStep *= shape.axes[axis].cells();
        }
        for (int i = 0, nowhere = shape.cells; i < count; i++) {
            cells[i] = Math.min(cells[i], nowhere);
        }
    }

    // The JIT vectorises loops over arrays, but not over segments.
    private void load(MemorySegment data, long start, int width, int count) {
        if (width == Double.BYTES) {
            MemorySegment.copy(data, ValueLayout.JAVA_DOUBLE, start, positions, 0, count);
            return;
        }
        MemorySegment.copy(data, ValueLayout.JAVA_FLOAT, start, floats, 0, count);
        for (int i = 0; i < count; i++) {
            positions[i] = floats[i];
        }
    }

    private void add(Axis axis, int cellsPerStep, int count) {
        scale(axis.min(), axis.scale(), count);
        long limit = axis.cells();
        for (int i = 0; axis.wraps() && i < count; i++) {
            if (!(positions[i] >= axis.min() && positions[i] < axis.max())) {
                hasStrays |= Double.isFinite(positions[i]);
            }
        }
        for (int i = 0; i < count; i++) {
            if (Long.compareUnsigned(steps[i], limit) < 0) {
                cells[i] += ((int) steps[i]) * cellsPerStep;
            } else {
                cells[i] += Double.isFinite(positions[i]) ? axis.cellOf(positions[i]) * cellsPerStep : shape.cells;
            }
        }
    }

    private void scale(double min, double scale, int count) {
        for (int i = 0; i < count; i++) {
            steps[i] = Double.doubleToRawLongBits(Math.floor((positions[i] - min) * scale) + WHOLE) - WHOLE_BITS;
        }
    }
}
