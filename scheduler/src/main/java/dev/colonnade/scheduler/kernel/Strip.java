package dev.colonnade.scheduler.kernel;

import dev.colonnade.core.pass.ChunkRows;
import dev.colonnade.core.pass.StagedLookups;
import java.lang.classfile.TypeKind;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The rows that one thread's stages are working on, and its scratch columns. Generated code reads the fields. */
final class Strip {
    /** Few enough that a kernel's scratch columns stay in the first-level cache. */
    static final int ROWS = 512;

    /** The kinds of scratch column. A mask is an int of 0 or 1. */
    static final TypeKind[] KINDS = {TypeKind.INT, TypeKind.LONG, TypeKind.FLOAT, TypeKind.DOUBLE, TypeKind.REFERENCE};

    static final Object[] NO_OBJECTS = {};

    private static final int[] ZEROS = new int[ROWS];

    /** Where loads read: a chunk, the offsets of its columns, and the row at which the strip starts. */
    MemorySegment data = MemorySegment.NULL;

    int[] offsets = {};
    int first;

    /** The same for stores. They go to the chunk itself, or to a buffer while it is unknown which rows count. */
    MemorySegment target = MemorySegment.NULL;

    int[] targetOffsets = {};
    int targetFirst;

    /** The uniform values, and where those of the running stage start. */
    long[] bits = {};

    @Nullable
    Object[] objects = NO_OBJECTS;

    int base;

    int[][] ints = {};
    long[][] longs = {};
    float[][] floats = {};
    double[][] doubles = {};

    @Nullable
    Object[][] references = {};

    final byte[] bytes = new byte[ROWS];
    final short[] shorts = new short[ROWS];

    @Nullable
    ChunkRows rows;

    @Nullable
    StagedLookups lookups;

    /** Whether the guarded stores were made. */
    boolean storedGuarded;

    /** A scratch column. */
    record Scratch(TypeKind kind, int index) {}

    /** Makes sure that there are so many scratch columns of each of the {@link #KINDS}. */
    void reserve(int[] counts) {
        ints = grow(ints, counts[0]);
        longs = grow(longs, counts[1]);
        floats = grow(floats, counts[2]);
        doubles = grow(doubles, counts[3]);
        references = grow(references, counts[4]);
    }

    /** Returns all scratch columns of a kind. */
    Object[] columns(TypeKind kind) {
        return switch (kind) {
            case LONG -> longs;
            case FLOAT -> floats;
            case DOUBLE -> doubles;
            case REFERENCE -> references;
            default -> ints;
        };
    }

    /** Returns the first place in a range at which a column is not zero, or {@code to}. */
    int nextSet(int column, int from, int to) {
        int distance = Arrays.mismatch(ints[column], from, to, ZEROS, from, to);
        return distance < 0 ? to : from + distance;
    }

    private static <T> T[] grow(T[] columns, int count) {
        if (columns.length >= count) {
            return columns;
        }
        T[] more = Arrays.copyOf(columns, count);
        Class<?> cell = columns.getClass().getComponentType().getComponentType();
        for (int i = columns.length; i < count; i++) {
            // A vector's idle lanes reach past the last row.
            Array.set(more, i, Array.newInstance(cell, ROWS + VectorApi.FEWEST_NARROW_LANES));
        }
        return more;
    }
}
