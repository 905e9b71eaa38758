package dev.colonnade.core.storage;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Field;
import dev.colonnade.core.type.Fields;
import dev.colonnade.core.type.LeafKind;
import dev.colonnade.memory.Raw;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.reflect.Array;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Copies adjacent cells of a field's column to and from an array of the field's type. */
public final class ColumnArrays {
    private ColumnArrays() {}

    /** Returns the argument if it is an array of a field's type with room for some elements, or throws. */
    public static Object require(Field field, @Nullable Object array, long length) {
        if (array == null
                || !array.getClass().isArray()
                || !field.type().isAssignableFrom(array.getClass().getComponentType())
                || Array.getLength(array) < length) {
            String given = array == null ? "null" : array.getClass().getSimpleName();
            throw CoreError.INVALID_ARGUMENT.because(
                    "The column for " + field + " is " + given
                            + (array != null && array.getClass().isArray()
                                    ? " of length " + Array.getLength(array)
                                    : "")
                            + ".",
                    "Give a " + field.type().getSimpleName() + "[] of at least " + length + " elements.");
        }
        return array;
    }

    public static void read(Field field, Chunk chunk, int column, int row, Object array, int offset, int count) {
        MemorySegment data = chunk.data;
        long at = chunk.offset(column, row);
        LeafKind kind = Fields.placeOf(field).kind();
        switch (kind) {
            case REFERENCE -> System.arraycopy(chunk.references[column], row, array, offset, count);
            case BOOLEAN -> {
                for (int i = 0; i < count; i++) {
                    ((boolean[]) array)[offset + i] = Raw.getBoolean(data, at + i);
                }
            }
            case ENTITY -> {
                for (int i = 0; i < count; i++) {
                    ((Entity[]) array)[offset + i] = Entity.fromLong(Raw.getLong(data, at + (long) i * Long.BYTES));
                }
            }
            case ENUM -> {
                List<?> constants = ((Fields.OfEnum<?>) field).constants();
                for (int i = 0; i < count; i++) {
                    ((Object[]) array)[offset + i] = constants.get(Byte.toUnsignedInt(Raw.getByte(data, at + i)));
                }
            }
            default -> MemorySegment.copy(data, layoutOf(kind), at, array, offset, count);
        }
    }

    /** Returns the number of cells written: fewer than asked for if an enum or an entity is null. */
    @SuppressWarnings("EnumOrdinal") // The ordinal is what a column stores.
    public static int write(Field field, Chunk chunk, int column, int row, Object array, int offset, int count) {
        MemorySegment data = chunk.data;
        long at = chunk.offset(column, row);
        LeafKind kind = Fields.placeOf(field).kind();
        switch (kind) {
            case REFERENCE -> System.arraycopy(array, offset, chunk.references[column], row, count);
            case BOOLEAN -> {
                for (int i = 0; i < count; i++) {
                    Raw.setBoolean(data, at + i, ((boolean[]) array)[offset + i]);
                }
            }
            case ENTITY, ENUM -> {
                for (int i = 0; i < count; i++) {
                    Object value = ((Object[]) array)[offset + i];
                    if (value instanceof Enum<?> constant) {
                        Raw.setByte(data, at + i, (byte) constant.ordinal());
                    } else if (value instanceof Entity entity) {
                        Raw.setLong(data, at + (long) i * Long.BYTES, entity.toLong());
                    } else {
                        return i;
                    }
                }
            }
            default -> MemorySegment.copy(array, offset, data, layoutOf(kind), at, count);
        }
        return count;
    }

    private static ValueLayout layoutOf(LeafKind kind) {
        return switch (kind) {
            case SHORT -> ValueLayout.JAVA_SHORT;
            case CHAR -> ValueLayout.JAVA_CHAR;
            case INT -> ValueLayout.JAVA_INT;
            case LONG -> ValueLayout.JAVA_LONG;
            case FLOAT -> ValueLayout.JAVA_FLOAT;
            case DOUBLE -> ValueLayout.JAVA_DOUBLE;
            default -> ValueLayout.JAVA_BYTE;
        };
    }
}
