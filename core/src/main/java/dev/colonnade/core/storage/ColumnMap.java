package dev.colonnade.core.storage;

import dev.colonnade.core.type.Cells;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.memory.Bits;
import dev.colonnade.memory.IntList;
import dev.colonnade.memory.Raw;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Pairs the columns that two formats share, and copies rows along them. */
public final class ColumnMap {
    final RowFormat target;

    /** Whether both formats have the same columns, so that a chunk of one is a chunk of the other. */
    final boolean identical;

    /** For each off-heap pair: the source column, the target column and the width. */
    private final int[] cells;

    /** For each pair of reference columns: the source and the target. */
    private final int[] references;

    private final boolean hasTicks;

    /** Copies the off-heap cells between full chunks, once that has proved common. */
    private RowCode.@Nullable Copy code;

    private int rowsUntilCode = RowCode.ROWS_BEFORE;

    /** Takes the pairs as source column, target column. */
    private ColumnMap(RowFormat source, RowFormat target, IntList pairs) {
        IntList offHeap = new IntList();
        IntList onHeap = new IntList();
        for (int i = 0; i < pairs.size(); i += 2) {
            int width = source.widths[pairs.get(i)];
            if (width == 0) {
                onHeap.addAll(pairs.get(i), pairs.get(i + 1));
            } else {
                offHeap.addAll(pairs.get(i), pairs.get(i + 1), width);
            }
        }
        this.target = target;
        this.cells = offHeap.toArray();
        this.references = onHeap.toArray();
        this.hasTicks = target.tickColumns.length > 0;
        this.identical = pairs.size() / 2 == source.widths.length && source.widths.length == target.widths.length;
    }

    static ColumnMap within(RowFormat format) {
        return skipping(format, format, 0);
    }

    /** Maps a format onto one with a column inserted at {@code inserted}; 0 inserts none. */
    static ColumnMap skipping(RowFormat source, RowFormat target, int inserted) {
        IntList pairs = new IntList();
        for (int column = 0; column < source.widths.length; column++) {
            pairs.addAll(column, inserted > 0 && column >= inserted ? column + 1 : column);
        }
        return new ColumnMap(source, target, pairs);
    }

    /** Maps a format onto a later one of the same types. {@code hadChanged} are those that had change ticks then. */
    public static ColumnMap across(RowFormat earlier, Bits hadChanged, RowFormat later) {
        IntList pairs = new IntList(0, 0);
        int end = earlier.widths.length;
        for (ComponentType type : earlier.types.reversed()) {
            int first = earlier.firstColumn(type);
            for (int column = 0; first + column < end; column++) {
                boolean added = column >= type.leafCount + (hadChanged.has(type.id) ? 1 : 0);
                pairs.addAll(first + column, later.firstColumn(type) + (added ? type.addedColumn() : column));
            }
            end = first;
        }
        return new ColumnMap(earlier, later, pairs);
    }

    static ColumnMap between(RowFormat source, RowFormat target) {
        IntList pairs = new IntList(0, 0);
        for (ComponentType type : source.types) {
            for (int column = 0; target.firstColumn(type) > 0 && column < type.columnCount(); column++) {
                pairs.addAll(source.firstColumn(type) + column, target.firstColumn(type) + column);
            }
        }
        return new ColumnMap(source, target, pairs);
    }

    /** Copies one row and returns its entity's slot. */
    int copyRow(Chunk from, int fromRow, Chunk to, int toRow) {
        int slot = code != null && from.isFullSize() && to.isFullSize()
                ? code.run(to.data, toRow, from.data, fromRow)
                : copyByList(from, fromRow, to, toRow);
        for (int i = 0; i < references.length; i += 2) {
            to.references[references[i + 1]][toRow] = from.references[references[i]][fromRow];
        }
        to.replacements++;
        if (hasTicks) {
            to.ticksArrived(toRow, toRow + 1);
        }
        return slot;
    }

    private int copyByList(Chunk from, int fromRow, Chunk to, int toRow) {
        MemorySegment source = Raw.exact(from.data);
        MemorySegment sink = Raw.exact(to.data);
        for (int i = 0; i < cells.length; i += 3) {
            int width = cells[i + 2];
            long bits = Raw.getBits(source, from.offsets[cells[i]] + (long) fromRow * width, width);
            Raw.setBits(sink, to.offsets[cells[i + 1]] + (long) toRow * width, width, bits);
        }
        if (from.isFullSize() && to.isFullSize() && cells.length <= 3 * RowCode.MOST_CELLS && --rowsUntilCode == 0) {
            int[] placed = cells.clone();
            for (int i = 0; i < cells.length; i += 3) {
                placed[i] = from.offsets[cells[i]];
                placed[i + 1] = to.offsets[cells[i + 1]];
            }
            code = RowCode.copy(placed);
        }
        return to.entityIndex(toRow);
    }

    /** Replaces a table's rows by another's. It has reserved room for them. */
    public void copyTable(Table from, Table to) {
        to.truncate(Math.min(to.size(), from.size()));
        to.extend(from.size() - to.size());
        to.trim();
        for (int number = 0; number < from.chunkCount(); number++) {
            copy(from.chunk(number), 0, to.chunk(number), 0, from.chunk(number).size);
        }
    }

    /** Copies a run of rows. */
    public void copy(Cells from, int fromRow, Chunk to, int toRow, int count) {
        if (count == 0) {
            return;
        }
        for (int i = 0; i < cells.length; i += 3) {
            long width = cells[i + 2];
            Raw.copy(
                    from.data,
                    from.offsets[cells[i]] + fromRow * width,
                    to.data,
                    to.offsets[cells[i + 1]] + toRow * width,
                    count * width);
        }
        for (int i = 0; i < references.length; i += 2) {
            System.arraycopy(from.references[references[i]], fromRow, to.references[references[i + 1]], toRow, count);
        }
        to.replacements++;
        to.ticksArrived(toRow, toRow + count);
    }

    /** Copies scattered rows, a column at a time so that each loop is tight. */
    void copy(Chunk from, int[] fromRows, Chunk to, int[] toRows, int count) {
        for (int i = 0; i < cells.length; i += 3) {
            gather(
                    from.data,
                    from.offsets[cells[i]],
                    fromRows,
                    to.data,
                    to.offsets[cells[i + 1]],
                    toRows,
                    count,
                    cells[i + 2]);
        }
        for (int i = 0; i < references.length; i += 2) {
            for (int n = 0; n < count; n++) {
                to.references[references[i + 1]][toRows[n]] = from.references[references[i]][fromRows[n]];
            }
        }
        to.replacements++;
        for (int n = 0; hasTicks && n < count; n++) {
            to.ticksArrived(toRows[n], toRows[n] + 1);
        }
    }

    private static void gather(
            MemorySegment source,
            long read,
            int[] fromRows,
            MemorySegment sink,
            long write,
            int[] toRows,
            int count,
            int width) {
        if (width == Integer.BYTES) {
            for (int n = 0; n < count; n++) {
                Raw.setInt(sink, write + ((long) toRows[n] << 2), Raw.getInt(source, read + ((long) fromRows[n] << 2)));
            }
            return;
        }
        for (int n = 0; n < count; n++) {
            Raw.setBits(
                    sink,
                    write + (long) toRows[n] * width,
                    width,
                    Raw.getBits(source, read + (long) fromRows[n] * width, width));
        }
    }
}
