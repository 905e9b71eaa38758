package dev.colonnade.core.type;

import dev.colonnade.core.CoreError;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** Moves one type's values between records and columns. Each type has a generated subclass. */
public abstract class RowCodec {
    static final MethodHandle WRITE = Handles.method(MethodHandles.lookup(), "write");

    protected RowCodec() {}

    /** Builds the value in a row, whose leaves start at column {@code first}. */
    public abstract Object read(Cells cells, int first, int row);

    /** Stores a value whole, or throws before it has stored anything. */
    public abstract void write(Cells cells, int first, int row, Object value);

    /** Throws if {@link #write} would. */
    public abstract void check(Object value);

    /** Called by generated code for the fields that have no way to store null. */
    public static Object present(@Nullable Object value, String field) {
        if (value == null) {
            throw CoreError.INVALID_VALUE.because(
                    field + " is null.", "Only reference fields can hold null. For no entity, use Entity.NONE.");
        }
        return value;
    }
}
