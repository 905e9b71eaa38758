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

    static final @Nullable CellOrder[] NO_ORDERS = {};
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

    /** Whether the stages run only for the JIT's sake, so that their results need not be right. */
    boolean isRehearsal;

    /** In a strip of a walk's items: the strip of their rows, and each item's row there. */
    final Strip outer;

    final int[] owners;

    /** What a search in lanes tests its rows against. */
    @Nullable
    Candidates candidates;

    /** By the number of their walks, the searches that have been done ahead for these rows. */
    @Nullable
    CellOrder[] orders = NO_ORDERS;

    private CellOrder.Results[] results = {};
    private @Nullable Items items;

    /** A scratch column. */
    record Scratch(TypeKind kind, int index) {}

    Strip() {
        this.outer = this;
        this.owners = ZEROS;
    }

    /** Creates a strip for the items of another's rows. */
    Strip(Strip outer) {
        this.outer = outer;
        this.owners = new int[ROWS];
    }

    Items items() {
        if (items == null) {
            items = new Items(this);
        }
        return items;
    }

    CellOrder.Results results(int walk) {
        while (results.length <= walk) {
            results = Arrays.copyOf(results, results.length + 1);
            results[results.length - 1] = new CellOrder.Results();
        }
        return results[walk];
    }

    /** Takes on the uniform values and the numbers of columns of the outer strip. */
    void follow() {
        bits = outer.bits;
        objects = outer.objects;
        lookups = outer.lookups;
        ints = grow(ints, outer.ints.length);
        longs = grow(longs, outer.longs.length);
        floats = grow(floats, outer.floats.length);
        doubles = grow(doubles, outer.doubles.length);
        references = grow(references, outer.references.length);
    }

    /** Lets go of a chunk's results, and of the user's objects, which may be a mod's that is about to be unloaded. */
    void close(int referenceColumns) {
        for (int i = 0; i < referenceColumns && i < references.length; i++) {
            Arrays.fill(references[i], null);
        }
        objects = NO_OBJECTS;
        isRehearsal = false;
        if (orders != NO_ORDERS) {
            orders = NO_ORDERS;
        }
        if (items != null) {
            items.strip.close(referenceColumns);
            for (CellOrder.Results fetched : results) {
                fetched.areFetched = false;
            }
        }
    }

    Object column(Scratch column) {
        return columns(column.kind)[column.index];
    }

    /** Gives a column's first rows the value of one of the running walk's inputs. */
    void assign(Scratch target, WalkStage.Operand value, int count) {
        if (value.uniform() < 0) {
            if (value.column().index != target.index) {
                System.arraycopy(column(value.column()), 0, column(target), 0, count);
            }
            return;
        }
        long number = bits[base + value.uniform()];
        switch (target.kind) {
            case LONG -> Arrays.fill(longs[target.index], 0, count, number);
            case FLOAT -> Arrays.fill(floats[target.index], 0, count, Float.intBitsToFloat((int) number));
            case DOUBLE -> Arrays.fill(doubles[target.index], 0, count, Double.longBitsToDouble(number));
            case REFERENCE -> Arrays.fill(references[target.index], 0, count, objects[base + value.uniform()]);
            default -> Arrays.fill(ints[target.index], 0, count, (int) number);
        }
    }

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
