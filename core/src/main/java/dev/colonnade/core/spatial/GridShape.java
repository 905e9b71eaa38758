package dev.colonnade.core.spatial;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Field;
import dev.colonnade.core.selection.FieldColumns;
import dev.colonnade.memory.Raw;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Objects;

/** A grid's cells, numbered along x first, and the layout of an entry: the handle, the position, the carried fields. */
final class GridShape {
    final Axis[] axes;
    final int cells;
    final List<Field> fields;
    final int[] widths;
    final int[] offsets;
    /** The bytes of an entry, in whole {@code long}s. */
    final int stride;

    private final Field[] lookup;

    /** The first fields are the positions, one per axis. */
    GridShape(List<Axis> axes, List<Field> fields) {
        this.axes = axes.toArray(Axis[]::new);
        this.cells = axes.stream().mapToInt(Axis::cells).reduce(1, Math::multiplyExact);
        this.fields = List.copyOf(fields);
        this.lookup = fields.toArray(Field[]::new);
        this.widths = FieldColumns.widths(fields);
        this.offsets = FieldColumns.structOffsets(widths, Long.BYTES);
        this.stride = (offsets[widths.length] + Long.BYTES - 1) & -Long.BYTES;
    }

    /** Reads a position of a {@code float}'s or a {@code double}'s width. */
    static double position(MemorySegment memory, long offset, int width) {
        return width == Float.BYTES ? Raw.getFloat(memory, offset) : Raw.getDouble(memory, offset);
    }

    @SuppressWarnings("ReferenceEquality") // Fields are usually constants, and comparing them by value is slow.
    int offsetOf(Field field) {
        for (int i = 0; i < lookup.length; i++) {
            if (lookup[i] == field) {
                return offsets[i];
            }
        }
        int index = fields.indexOf(Objects.requireNonNull(field, "field"));
        if (index < 0) {
            throw CoreError.UNDECLARED_ACCESS.because(
                    "The grid does not carry " + FieldColumns.name(field) + ".", "Pass it to the builder's carry.");
        }
        return offsets[index];
    }
}
