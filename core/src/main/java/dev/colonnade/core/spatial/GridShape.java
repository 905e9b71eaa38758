package dev.colonnade.core.spatial;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Field;
import dev.colonnade.core.selection.FieldColumns;
import dev.colonnade.core.storage.ShardRegion;
import dev.colonnade.core.type.Fields;
import dev.colonnade.memory.Raw;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A grid's cells, numbered along x first, and the layout of an entry: the handle, the position, the carried fields, and in a world with identities the entity's key. */
final class GridShape {
    private static final int TABLE_SIZE = 256;

    /** Where the position along an axis is, in an entry that is read as words. */
    record Coordinate(int bit, boolean isFloat) {
        double read(long[] words, int at) {
            long word = words[at + (bit >>> 6)];
            return isFloat ? Float.intBitsToFloat((int) (word >>> bit)) : Double.longBitsToDouble(word);
        }
    }

    final Axis[] axes;
    final CellWindow window;

    /** The number of cells in the window. */
    final int cells;

    final boolean hasKeys;
    final List<Field> fields;
    final int[] widths;
    final int[] offsets;
    /** The bytes of an entry, in whole {@code long}s. */
    final int stride;

    /** The length of the bounds' diagonal. */
    final double diagonal;

    final int words;
    final Coordinate x;
    final Coordinate y;

    /** The same as {@link #y} in a grid of two axes. */
    final Coordinate z;

    /** A hash table of the fields' first bits, without those that collide. */
    private final @Nullable Field[] tableFields = new Field[TABLE_SIZE];

    private final int[] tableBits = new int[TABLE_SIZE];

    /** The first fields are the positions, one per axis. */
    GridShape(List<Axis> axes, List<Field> fields, boolean hasKeys, @Nullable ShardRegion region) {
        this.hasKeys = hasKeys;
        this.axes = axes.toArray(Axis[]::new);
        this.window = CellWindow.of(region, axes.stream().mapToInt(Axis::cells).reduce(1, Math::multiplyExact));
        this.cells = window.size();
        this.fields = List.copyOf(fields);
        this.diagonal =
                axes.stream().mapToDouble(axis -> axis.max() - axis.min()).reduce(0, Math::hypot);
        this.widths = FieldColumns.widths(fields);
        this.offsets = FieldColumns.structOffsets(widths, Long.BYTES);
        this.stride = ((offsets[widths.length] + Long.BYTES - 1) & -Long.BYTES) + (hasKeys ? Long.BYTES : 0);
        this.words = stride / Long.BYTES;
        this.x = coordinate(0);
        this.y = coordinate(1);
        this.z = coordinate(axes.size() - 1);
        for (int i = 0; i < widths.length; i++) {
            tableFields[placeInTable(fields.get(i))] = fields.get(i);
            tableBits[placeInTable(fields.get(i))] = firstBit(i);
        }
    }

    /** Reads the position along an axis of the entry at an offset. */
    private double position(MemorySegment entries, long at, int axis) {
        long offset = at + offsets[axis];
        return widths[axis] == Float.BYTES ? Raw.getFloat(entries, offset) : Raw.getDouble(entries, offset);
    }

    /** Returns the cell of the entry at an offset, or the one after the last if its position is not finite. */
    int cellOf(MemorySegment entries, long at) {
        int cell = 0;
        for (int axis = axes.length - 1; axis >= 0; axis--) {
            double position = position(entries, at, axis);
            if (!Double.isFinite(position)) {
                return cells;
            }
            cell = cell * axes[axis].cells() + axes[axis].cellOf(position);
        }
        return window.find(cell);
    }

    /** Fields are usually constants, for which the JIT can do all this once before a loop. */
    @SuppressWarnings("ReferenceEquality") // Comparing fields by value is slow.
    int firstBit(Field field) {
        int place = placeInTable(Objects.requireNonNull(field, "field"));
        return tableFields[place] == field ? tableBits[place] : searchFor(field);
    }

    private int searchFor(Field field) {
        int index = fields.indexOf(field);
        if (index < 0) {
            throw CoreError.UNDECLARED_ACCESS.because(
                    "The grid does not carry " + FieldColumns.name(field) + ".", "Pass it to the builder's carry.");
        }
        return firstBit(index);
    }

    /** Returns the number of a field's lowest bit, in an entry that is read as words. */
    int firstBit(int field) {
        int before = offsets[field] % Long.BYTES;
        boolean little = ByteOrder.nativeOrder().equals(ByteOrder.LITTLE_ENDIAN);
        return Byte.SIZE * (offsets[field] - before + (little ? before : Long.BYTES - before - widths[field]));
    }

    private Coordinate coordinate(int axis) {
        return new Coordinate(firstBit(axis), widths[axis] == Float.BYTES);
    }

    private static int placeInTable(Field field) {
        Fields.Place place = Fields.placeOf(field);
        return (place.layout().id() * 37 + place.leaf()) & (TABLE_SIZE - 1);
    }
}
