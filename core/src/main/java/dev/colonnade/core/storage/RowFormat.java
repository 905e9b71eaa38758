package dev.colonnade.core.storage;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.type.Cells;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.Layout;
import dev.colonnade.core.type.Leaf;
import dev.colonnade.core.type.WrittenRows;
import dev.colonnade.memory.IntList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The columns of a table. Column 0 holds entity indices; then come each type's leaves, and its ticks if tracked. */
public final class RowFormat {
    public static final int MAX_COLUMNS = 8192;

    public final List<ComponentType> types;

    /** The off-heap bytes per row of each column. */
    public final int[] widths;

    final int[] referenceColumns;
    final int[] tickColumns;

    /** For each indexed type's column of change ticks, what its index has yet to read. Null if there is no such type. */
    final @Nullable WrittenRows @Nullable [] written;

    /** Each type's first column by its id, or 0 if it is absent. */
    private final short[] firstColumns;

    private final int[] @Nullable [] offsetsByShift = new int[Chunk.SHIFT + 1][];

    private RowFormat(List<ComponentType> types, short[] firstColumns, IntList columns, IntList ticks) {
        this.types = types;
        this.firstColumns = firstColumns;
        this.widths = columns.toArray();
        this.tickColumns = ticks.toArray();
        IntList references = new IntList();
        for (int column = 0; column < widths.length; column++) {
            if (widths[column] == 0) {
                references.add(column);
            }
        }
        this.referenceColumns = references.toArray();
        @Nullable WrittenRows[] followers = null;
        for (ComponentType type : types) {
            if (type.written != null) {
                followers = followers == null ? new WrittenRows[widths.length] : followers;
                followers[firstColumns[type.id] + type.changedColumn()] = type.written;
            }
        }
        this.written = followers;
    }

    /** Lays out component types, given in order of id. */
    static RowFormat of(List<ComponentType> types) {
        short[] firstColumns = new short[types.isEmpty() ? 0 : types.getLast().id + 1];
        IntList columns = new IntList(Integer.BYTES);
        IntList ticks = new IntList();
        for (ComponentType type : types) {
            firstColumns[type.id] = (short) columns.size();
            addLeaves(type.layout, columns);
            for (int column = type.leafCount; column < type.columnCount(); column++) {
                ticks.add(columns.size());
                columns.add(Long.BYTES);
            }
            if (columns.size() - ticks.size() > MAX_COLUMNS + 1) {
                throw CoreError.LIMIT_EXCEEDED.because(
                        "An entity would have more than " + MAX_COLUMNS + " fields.",
                        "Spread them over several entities.");
            }
        }
        return new RowFormat(types, firstColumns, columns, ticks);
    }

    /** Lays out values that belong to no entity. Their leaves start at column 1. */
    public static RowFormat of(Layout layout) {
        IntList columns = new IntList(Integer.BYTES);
        addLeaves(layout, columns);
        return new RowFormat(List.of(), new short[0], columns, new IntList());
    }

    /** Lays out values of a component type that belong to no entity, and so have no ticks. */
    public static RowFormat leavesOf(ComponentType type) {
        IntList columns = new IntList(Integer.BYTES);
        addLeaves(type.layout, columns);
        short[] firstColumns = new short[type.id + 1];
        firstColumns[type.id] = 1;
        return new RowFormat(List.of(), firstColumns, columns, new IntList());
    }

    private static void addLeaves(Layout layout, IntList columns) {
        for (Leaf leaf : layout.leaves()) {
            columns.add(leaf.kind().width());
        }
    }

    public boolean hasTicks() {
        return tickColumns.length > 0;
    }

    /** Returns a type's first column, or 0 if it is absent. */
    public int firstColumn(ComponentType type) {
        return type.id < firstColumns.length ? firstColumns[type.id] : 0;
    }

    /** Returns where each column starts in a chunk whose capacity is a power of two, and last the chunk's size. */
    int[] offsets(int capacity) {
        int shift = Integer.numberOfTrailingZeros(capacity);
        int[] offsets = offsetsByShift[shift];
        if (offsets == null) {
            offsets = new int[widths.length + 1];
            for (int column = 0; column < widths.length; column++) {
                offsets[column + 1] = offsets[column] + Cells.stride(widths[column], capacity);
            }
            offsetsByShift[shift] = offsets;
        }
        return offsets;
    }

    int bytes(int capacity) {
        return offsets(capacity)[widths.length];
    }
}
