package dev.colonnade.core.pass;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * The chunk that one thread's {@link ChunkKernel} is working on: one of the world's, or a gathered one.
 *
 * <p>A kernel numbers its columns itself: 0 for the entities' slots, and then one for each leaf of each parameter's
 * components, depth-first. Booleans (any value but 0 is true) and enums (the unsigned ordinal) take one byte. Every
 * column has room for a multiple of 64 bytes, and a kernel may overwrite the cells past the last row.
 */
public abstract class ChunkRows {
    /** What kernels keep per thread. */
    public @Nullable Object workspace;

    protected ChunkRows() {}

    public abstract int size();

    /** Returns a small number that tells this chunk from the others of a pass. */
    public int id() {
        return 0;
    }

    public abstract MemorySegment data();

    /** Returns where each column starts in {@link #data}. Those of sparse and optional components are not there. */
    public abstract int[] offsets();

    /** Returns a column of references. */
    public abstract @Nullable Object[] references(int column);

    /** Returns what the lambda is given as its last argument. */
    public abstract Object context();

    /** Returns whether some rows may not match the query. */
    public boolean isFiltered() {
        return false;
    }

    /** Returns the first matching row from {@code from} on, or {@code to}. */
    public int nextMatch(int from, int to) {
        return from;
    }

    /** Returns the first row from {@code from} on that does not match, or {@code to}. */
    public int nextGap(int from, int to) {
        return to;
    }

    /** Saves the rows for a rollback, unless that has been done. It must come before any row changes. */
    public abstract void copyForRollback();

    /** Runs the lambda's own loop on the matching rows of a range. */
    public abstract void callLambda(int from, int to);

    /** Writes a cell of a sparse or optional component, if the row's entity has one. */
    public abstract void writeIndirect(int column, int row, long bits);

    /**
     * Calls the lambda for a row, and takes back what it wrote there. Returns whether it left these bits in the first
     * columns listed, and all others as they were.
     */
    public abstract boolean lambdaGives(int row, int[] columns, long[] bits, int count);
}
