package dev.colonnade.core.spatial;

import dev.colonnade.core.Field;
import dev.colonnade.core.Grid;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * A grid as kernels read it. A search finds, in rising order, the entries whose {@link Axis#offset}s from the folded
 * centre are within its half sides, or have squares that add up to at most that of its radius.
 */
public final class SortedCells {
    private final GridShape shape;
    private final GridMemory memory;

    SortedCells(GridShape shape, GridMemory memory) {
        this.shape = shape;
        this.memory = memory;
    }

    /** Returns a grid's cells as they are now, or null if only a cursor can search them. */
    public static @Nullable SortedCells of(Grid grid) {
        UniformGrid known = (UniformGrid) grid;
        return known.hasSortedCells() ? known.sortedCells : null;
    }

    /** Returns a number that changes with the contents. */
    public int version() {
        return memory.version;
    }

    public int axes() {
        return shape.axes.length;
    }

    public Axis axis(int number) {
        return shape.axes[number];
    }

    /** Returns the number of cells. They are numbered along the first axis first. */
    public int cells() {
        int cells = 1;
        for (Axis axis : shape.axes) {
            cells *= axis.cells();
        }
        return cells;
    }

    /** Returns the cells that {@link #starts} covers. */
    public CellWindow window() {
        return shape.window;
    }

    /** Returns the number of entries. If there are none, neither segment may be read. */
    public int size() {
        return memory.size;
    }

    /** Returns whether a position lies outside the bounds of a wrapped axis. */
    public boolean hasStrays() {
        return memory.hasStrays;
    }

    /** Returns each cell's first entry, as an {@code int}, and last the end of the last cell's. */
    public MemorySegment starts() {
        return memory.starts;
    }

    /** Returns the entries, each of which starts with its entity's handle. */
    public MemorySegment entries() {
        return memory.entries;
    }

    /** Returns the bytes of an entry. */
    public int stride() {
        return shape.stride;
    }

    /** Returns where an entry has its position along an axis. */
    public int positionOffset(int axis) {
        return shape.offsets[axis];
    }

    /** Returns whether that is a double, rather than a float. */
    public boolean isDouble(int axis) {
        return shape.widths[axis] == Double.BYTES;
    }

    /** Returns where an entry has a field, or -1 if it has none. */
    public int offsetOf(Field field) {
        int index = shape.fields.indexOf(field);
        return index < 0 ? -1 : shape.offsets[index];
    }
}
