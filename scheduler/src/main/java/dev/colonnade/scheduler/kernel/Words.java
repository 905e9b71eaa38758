package dev.colonnade.scheduler.kernel;

import dev.colonnade.scheduler.graph.Column;
import dev.colonnade.scheduler.kernel.Strip.Scratch;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Moves values between scratch columns and records, which lie one after another in an array. */
final class Words {
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.nativeOrder());
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());

    private Words() {}

    /** Returns the bytes that some columns take in a record. */
    static int sizeOf(Scratch[] columns) {
        int size = 0;
        for (Scratch column : columns) {
            size += Column.widthOf(column.kind());
        }
        return size;
    }

    static int getInt(byte[] words, int at) {
        return (int) INTS.get(words, at);
    }

    static void setInt(byte[] words, int at, int value) {
        INTS.set(words, at, value);
    }

    static long getLong(byte[] words, int at) {
        return (long) LONGS.get(words, at);
    }

    static void setLong(byte[] words, int at, long value) {
        LONGS.set(words, at, value);
    }

    /** Writes some rows of some columns to their records, from a place in each on. */
    static void pack(Strip strip, Scratch[] columns, int[] rows, byte[] words, int[] records, int first, int count) {
        int at = first;
        for (Scratch column : columns) {
            switch (column.kind()) {
                case FLOAT -> pack(strip.floats[column.index()], rows, words, records, at, count);
                case DOUBLE -> pack(strip.doubles[column.index()], rows, words, records, at, count);
                case LONG -> pack(strip.longs[column.index()], rows, words, records, at, count);
                default -> pack(strip.ints[column.index()], rows, words, records, at, count);
            }
            at += Column.widthOf(column.kind());
        }
    }

    /** The reverse of {@code pack}. */
    static void unpack(Strip strip, Scratch[] columns, int[] rows, byte[] words, int[] records, int first, int count) {
        int at = first;
        for (Scratch column : columns) {
            switch (column.kind()) {
                case FLOAT -> unpack(strip.floats[column.index()], rows, words, records, at, count);
                case DOUBLE -> unpack(strip.doubles[column.index()], rows, words, records, at, count);
                case LONG -> unpack(strip.longs[column.index()], rows, words, records, at, count);
                default -> unpack(strip.ints[column.index()], rows, words, records, at, count);
            }
            at += Column.widthOf(column.kind());
        }
    }

    private static void pack(int[] column, int[] rows, byte[] words, int[] records, int at, int count) {
        for (int i = 0; i < count; i++) {
            setInt(words, records[i] + at, column[rows[i]]);
        }
    }

    private static void pack(float[] column, int[] rows, byte[] words, int[] records, int at, int count) {
        for (int i = 0; i < count; i++) {
            setInt(words, records[i] + at, Float.floatToRawIntBits(column[rows[i]]));
        }
    }

    private static void pack(long[] column, int[] rows, byte[] words, int[] records, int at, int count) {
        for (int i = 0; i < count; i++) {
            setLong(words, records[i] + at, column[rows[i]]);
        }
    }

    private static void pack(double[] column, int[] rows, byte[] words, int[] records, int at, int count) {
        for (int i = 0; i < count; i++) {
            setLong(words, records[i] + at, Double.doubleToRawLongBits(column[rows[i]]));
        }
    }

    private static void unpack(int[] column, int[] rows, byte[] words, int[] records, int at, int count) {
        for (int i = 0; i < count; i++) {
            column[rows[i]] = getInt(words, records[i] + at);
        }
    }

    private static void unpack(float[] column, int[] rows, byte[] words, int[] records, int at, int count) {
        for (int i = 0; i < count; i++) {
            column[rows[i]] = Float.intBitsToFloat(getInt(words, records[i] + at));
        }
    }

    private static void unpack(long[] column, int[] rows, byte[] words, int[] records, int at, int count) {
        for (int i = 0; i < count; i++) {
            column[rows[i]] = getLong(words, records[i] + at);
        }
    }

    private static void unpack(double[] column, int[] rows, byte[] words, int[] records, int at, int count) {
        for (int i = 0; i < count; i++) {
            column[rows[i]] = Double.longBitsToDouble(getLong(words, records[i] + at));
        }
    }
}
