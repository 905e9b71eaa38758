package dev.colonnade.core.type;

import dev.colonnade.core.CoreError;
import org.jspecify.annotations.Nullable;

/** Moves one type's values between records, packed words and columns. Each type has a generated subclass. */
public abstract class RowCodec {

    protected RowCodec() {}

    /** Builds the value in a row, whose leaves start at column {@code first}. */
    public abstract Object read(Cells cells, int first, int row);

    /** Builds the value at a location that has the type. */
    public abstract Object readAt(ColumnTable columns, int location);

    /** Stores a value whole, or throws before it has stored anything. */
    public abstract void write(Cells cells, int first, int row, Object value);

    /** Adds a value of this codec's layout to a stack, or throws before it has added anything. */
    public abstract void pack(PackedValues values, Layout layout, Object value);

    /** Builds the value that is packed at a position. */
    public abstract Object unpack(PackedValues values, int at);

    /** Stores the value that is packed at a position. It runs none of the user's code. */
    public abstract void store(Cells cells, int first, int row, PackedValues values, int at);

    /** Called by generated code for the fields that have no way to store null. */
    public static Object present(@Nullable Object value, String field) {
        if (value == null) {
            throw CoreError.INVALID_VALUE.because(
                    field + " is null.", "Only reference fields can hold null. For no entity, use Entity.NONE.");
        }
        return value;
    }
}
