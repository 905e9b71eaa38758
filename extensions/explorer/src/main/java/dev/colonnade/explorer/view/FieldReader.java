package dev.colonnade.explorer.view;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Field;
import dev.colonnade.core.ReferenceField;
import dev.colonnade.core.Rows;
import java.lang.reflect.Array;

/**
 * Reads any field of a run of rows: as numbers to plot, or as <em>keys</em>, which are longs in the order of the values.
 * Each array that it returns is overwritten by the next call.
 */
@SuppressWarnings("EnumOrdinal") // Constants sort and plot in their declared order.
final class FieldReader {
    static final int MOST_ROWS = 4096;

    final Field field;
    private final Object values;
    private final double[] numbers = new double[MOST_ROWS];
    private final long[] keys = new long[MOST_ROWS];

    FieldReader(Field field) {
        this.field = field;
        this.values = Array.newInstance(field.type(), MOST_ROWS);
    }

    /** Returns a reader of a field whose values have an order. */
    static FieldReader ordered(Field field) {
        if (field instanceof ReferenceField<?>) {
            throw CoreError.NO_COLUMN.because(
                    field + " is a reference, so it cannot be sorted, compared by size or plotted.",
                    "Choose a number, a boolean, an enum or an entity.");
        }
        return new FieldReader(field);
    }

    /** Returns the key that {@link #keys} gives for a boxed value. */
    static long keyOf(Object value) {
        return switch (value) {
            case Long whole -> whole;
            case Entity entity -> key(entity);
            case Number number -> key(number.doubleValue());
            case Character letter -> key(letter.charValue());
            case Boolean flag -> key(flag ? 1 : 0);
            default -> key(((Enum<?>) value).ordinal());
        };
    }

    boolean isDecimal() {
        return field.type() == float.class || field.type() == double.class;
    }

    Object[] references(Rows rows) {
        rows.copy(field, values, 0);
        return (Object[]) values;
    }

    /** An enum gives its ordinal, a boolean 0 or 1, and an entity its index. */
    double[] numbers(Rows rows) {
        rows.copy(field, values, 0);
        int size = rows.size();
        double[] out = numbers;
        switch (values) {
            case double[] in -> out = in;
            case float[] in -> {
                for (int i = 0; i < size; i++) out[i] = in[i];
            }
            case long[] in -> {
                for (int i = 0; i < size; i++) out[i] = (double) in[i];
            }
            case int[] in -> {
                for (int i = 0; i < size; i++) out[i] = in[i];
            }
            case short[] in -> {
                for (int i = 0; i < size; i++) out[i] = in[i];
            }
            case byte[] in -> {
                for (int i = 0; i < size; i++) out[i] = in[i];
            }
            case char[] in -> {
                for (int i = 0; i < size; i++) out[i] = in[i];
            }
            case boolean[] in -> {
                for (int i = 0; i < size; i++) out[i] = in[i] ? 1 : 0;
            }
            case Entity[] in -> {
                for (int i = 0; i < size; i++) out[i] = in[i].index();
            }
            default -> {
                Enum<?>[] in = (Enum<?>[]) values;
                for (int i = 0; i < size; i++) out[i] = in[i].ordinal();
            }
        }
        return out;
    }

    long[] keys(Rows rows) {
        int size = rows.size();
        switch (values) {
            case long[] in -> {
                rows.copy(field, in, 0);
                return in;
            }
            case Entity[] in -> {
                rows.copy(field, in, 0);
                for (int i = 0; i < size; i++) keys[i] = key(in[i]);
            }
            default -> {
                double[] in = numbers(rows);
                for (int i = 0; i < size; i++) keys[i] = key(in[i]);
            }
        }
        return keys;
    }

    /** The two zeros are equal, and NaN comes last. */
    private static long key(double number) {
        long bits = Double.doubleToLongBits(number + 0.0);
        return bits ^ (bits >> 63 >>> 1);
    }

    private static long key(Entity entity) {
        return Long.rotateLeft(entity.toLong(), Integer.SIZE);
    }
}
