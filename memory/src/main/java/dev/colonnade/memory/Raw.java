package dev.colonnade.memory;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_CHAR_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The one gateway to native segments. Offsets are in bytes, and every access is checked for bounds and liveness.
 * The layouts are the unaligned ones only to spare a check: all data is aligned.
 */
public final class Raw {
    private static final Class<? extends MemorySegment> NATIVE = MemorySegment.NULL.getClass();
    private static final Class<? extends MemorySegment[]> NATIVE_ARRAY =
            NATIVE.arrayType().asSubclass(MemorySegment[].class);

    private Raw() {}

    /** Tells the JIT the segment's exact class, so that other code's heap segments cannot slow this access down. */
    public static MemorySegment exact(@Nullable MemorySegment segment) {
        // A cast that may see null leaves a branch behind, after which every check is made again.
        return NATIVE.cast(Objects.requireNonNull(segment));
    }

    /** Tells the JIT the class of all elements of an array from {@link #newSegments}, which spares a test of each. */
    public static @Nullable MemorySegment[] exact(@Nullable MemorySegment[] segments) {
        return NATIVE_ARRAY.cast(Objects.requireNonNull(segments));
    }

    /** Creates an array that can hold only native segments. So can its copies. */
    public static @Nullable MemorySegment[] newSegments(int length) {
        return (MemorySegment[]) Array.newInstance(NATIVE, length);
    }

    public static boolean getBoolean(MemorySegment segment, long offset) {
        return getByte(segment, offset) != 0;
    }

    public static void setBoolean(MemorySegment segment, long offset, boolean value) {
        setByte(segment, offset, (byte) (value ? 1 : 0));
    }

    public static byte getByte(MemorySegment segment, long offset) {
        return exact(segment).get(JAVA_BYTE, offset);
    }

    public static void setByte(MemorySegment segment, long offset, byte value) {
        exact(segment).set(JAVA_BYTE, offset, value);
    }

    public static short getShort(MemorySegment segment, long offset) {
        return exact(segment).get(JAVA_SHORT_UNALIGNED, offset);
    }

    public static void setShort(MemorySegment segment, long offset, short value) {
        exact(segment).set(JAVA_SHORT_UNALIGNED, offset, value);
    }

    public static char getChar(MemorySegment segment, long offset) {
        return exact(segment).get(JAVA_CHAR_UNALIGNED, offset);
    }

    public static void setChar(MemorySegment segment, long offset, char value) {
        exact(segment).set(JAVA_CHAR_UNALIGNED, offset, value);
    }

    public static int getInt(MemorySegment segment, long offset) {
        return exact(segment).get(JAVA_INT_UNALIGNED, offset);
    }

    public static void setInt(MemorySegment segment, long offset, int value) {
        exact(segment).set(JAVA_INT_UNALIGNED, offset, value);
    }

    public static long getLong(MemorySegment segment, long offset) {
        return exact(segment).get(JAVA_LONG_UNALIGNED, offset);
    }

    public static void setLong(MemorySegment segment, long offset, long value) {
        exact(segment).set(JAVA_LONG_UNALIGNED, offset, value);
    }

    public static float getFloat(MemorySegment segment, long offset) {
        return exact(segment).get(JAVA_FLOAT_UNALIGNED, offset);
    }

    public static void setFloat(MemorySegment segment, long offset, float value) {
        exact(segment).set(JAVA_FLOAT_UNALIGNED, offset, value);
    }

    public static double getDouble(MemorySegment segment, long offset) {
        return exact(segment).get(JAVA_DOUBLE_UNALIGNED, offset);
    }

    public static void setDouble(MemorySegment segment, long offset, double value) {
        exact(segment).set(JAVA_DOUBLE_UNALIGNED, offset, value);
    }

    /** Reads a cell of 1, 2, 4 or 8 bytes, sign-extended. */
    public static long getBits(MemorySegment segment, long offset, int width) {
        return switch (width) {
            case 4 -> getInt(segment, offset);
            case 8 -> getLong(segment, offset);
            case 2 -> getShort(segment, offset);
            default -> getByte(segment, offset);
        };
    }

    /** Writes the low bytes of a value to a cell of 1, 2, 4 or 8 bytes. */
    public static void setBits(MemorySegment segment, long offset, int width, long bits) {
        switch (width) {
            case 4 -> setInt(segment, offset, (int) bits);
            case 8 -> setLong(segment, offset, bits);
            case 2 -> setShort(segment, offset, (short) bits);
            default -> setByte(segment, offset, (byte) bits);
        }
    }

    public static void copy(MemorySegment from, long fromOffset, MemorySegment to, long toOffset, long bytes) {
        MemorySegment.copy(exact(from), fromOffset, exact(to), toOffset, bytes);
    }
}
