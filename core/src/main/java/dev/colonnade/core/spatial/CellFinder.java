package dev.colonnade.core.spatial;

import dev.colonnade.core.selection.FieldColumns;
import dev.colonnade.core.storage.Chunk;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;

/** Works out the cell of each row of a run. A position that is not finite gets the cell after the last. */
final class CellFinder {
    /** Added to it, a whole number shows in the low bits. Unlike a cast, that keeps NaN out of range. */
    private static final double WHOLE = 0x1.8p52;

    private static final long WHOLE_BITS = Double.doubleToRawLongBits(WHOLE);

    /** Set when a position lies outside the bounds of a wrapped axis. */
    boolean foundStray;

    private final GridShape shape;
    private final int[] cells;
    private final float[] floats;
    private final double[] positions;
    private final long[] steps;

    /** The results go to {@code cells}, whose length is that of the longest run. */
    CellFinder(GridShape shape, int[] cells) {
        this.shape = shape;
        this.cells = cells;
        this.floats = new float[cells.length];
        this.positions = new double[cells.length];
        this.steps = new long[cells.length];
    }

    void find(FieldColumns columns, Chunk chunk, int from, int count) {
        Arrays.fill(cells, 0, count, 0);
        int cellsPerStep = 1;
        for (int axis = 0; axis < shape.axes.length; axis++) {
            load(chunk.data, columns.offset(axis, chunk, from), shape.widths[axis], count);
            add(shape.axes[axis], cellsPerStep, count);
            cellsPerStep *= shape.axes[axis].cells();
        }
        if (shape.window.region() != null) {
            for (int i = 0; i < count; i++) {
                cells[i] = shape.window.find(cells[i]);
            }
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
        for (int i = 0; i < count; i++) {
            if (Long.compareUnsigned(steps[i], limit) < 0 && axis.contains(positions[i])) {
                cells[i] += ((int) steps[i]) * cellsPerStep;
            } else if (Double.isFinite(positions[i])) {
                cells[i] += axis.cellOf(positions[i]) * cellsPerStep;
                foundStray |= axis.wraps() && !axis.contains(positions[i]);
            } else {
                cells[i] += GridBuilder.MAX_CELLS;
            }
        }
    }

    private void scale(double min, double scale, int count) {
        for (int i = 0; i < count; i++) {
            steps[i] = Double.doubleToRawLongBits(Math.floor((positions[i] - min) * scale) + WHOLE) - WHOLE_BITS;
        }
    }
}
