package dev.colonnade.core.pass;

import dev.colonnade.core.change.Access;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.RowMask;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.LeafKind;
import dev.colonnade.core.view.RowCursor;
import dev.colonnade.memory.Raw;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The chunk that one thread's {@link ChunkKernel} is working on.
 *
 * <p>A kernel numbers its columns itself: 0 for the entities' slots, and then one for each leaf of each parameter's
 * components, depth-first. Booleans (any value but 0 is true) and enums (the unsigned ordinal) take one byte. Every
 * column has room for a multiple of 64 bytes, and a kernel may overwrite the cells past the last row.
 */
public final class ChunkRows {
    /** What kernels keep per thread. */
    public @Nullable Object workspace;

    private final Access access;
    private @Nullable LambdaPass pass;
    private @Nullable Chunk chunk;
    private @Nullable RowCursor cursor;
    private @Nullable Object context;
    private long @Nullable [] mask;
    private boolean copied;

    ChunkRows(Access access) {
        this.access = access;
    }

    /** Opens all rows of a chunk, for a kernel that will not call the lambda. */
    ChunkRows open(LambdaPass owner, Chunk rows) {
        pass = owner;
        chunk = rows;
        mask = null;
        return this;
    }

    ChunkRows open(LambdaPass owner, RowCursor rows, Object frame) {
        open(owner, rows.chunk());
        cursor = rows;
        context = frame;
        mask = owner.matcher.filtersRows ? rows.mask : null;
        copied = false;
        return this;
    }

    /** Lets go of the system, which may be removed before this thread runs another kernel. */
    void close() {
        pass = null;
        chunk = null;
    }

    public int size() {
        return chunk().size;
    }

    public MemorySegment data() {
        return chunk().data;
    }

    /** Returns where each column starts in {@link #data}. Those of sparse and optional components are not there. */
    public int[] offsets() {
        return pass().offsetsIn(chunk());
    }

    /** Returns a column of references. */
    public @Nullable Object[] references(int column) {
        return chunk().references[pass().columnIn(chunk(), column)];
    }

    /** Returns what the lambda is given as its last argument. */
    public Object context() {
        return Objects.requireNonNull(context);
    }

    /** Returns whether some rows may not match the query. */
    public boolean isFiltered() {
        return mask != null;
    }

    /** Returns the first matching row from {@code from} on, or {@code to}. */
    public int nextMatch(int from, int to) {
        return mask == null ? from : RowMask.nextSet(mask, from, to);
    }

    /** Returns the first row from {@code from} on that does not match, or {@code to}. */
    public int nextGap(int from, int to) {
        return mask == null ? to : RowMask.nextClear(mask, from, to);
    }

    /** Saves the rows for a rollback, unless that has been done. It must come before any row changes. */
    public void copyForRollback() {
        for (int row = nextMatch(0, size()); !copied && row < size(); ) {
            int end = nextGap(row, size());
            pass().copyForRollback(access, chunk(), row, end);
            row = nextMatch(end, size());
        }
        copied = true;
    }

    /** Runs the lambda's own loop on the matching rows of a range. */
    public void callLambda(int from, int to) {
        RowCursor rows = Objects.requireNonNull(cursor);
        for (int row = nextMatch(from, to); row < to; ) {
            int end = nextGap(row, to);
            rows.select(row, end);
            pass().callLambda(rows, context());
            row = nextMatch(end, to);
        }
    }

    /** Writes a cell of a sparse or optional component, if the row's entity has one. */
    public void writeIndirect(int column, int row, long bits) {
        ComponentType type = pass().typeOf(column);
        int location = locate(type, row);
        if (location >= 0) {
            access.updateCell(type, pass().leafOf(column), location, bits);
        }
    }

    /**
     * Calls the lambda for a row, and takes back what it wrote there. Returns whether it left these bits in the first
     * columns listed, and all others as they were.
     */
    public boolean lambdaGives(int row, int[] columns, long[] bits, int count) {
        int end = pass().writtenColumns() + 1;
        long[] before = new long[end];
        @Nullable Object[] references = new Object[end];
        for (int column = 1; column < end; column++) {
            references[column] = exchangeReference(column, row, null, false);
            before[column] = exchangeBits(column, row, 0, false);
        }
        long[] expected = before.clone();
        for (int i = 0; i < count; i++) {
            expected[columns[i]] = locate(pass().typeOf(columns[i]), row) < 0 ? 0 : bits[i];
        }
        boolean same = tryLambda(row);
        for (int column = 1; column < end; column++) {
            same &= exchangeReference(column, row, references[column], true) == references[column];
            same &= kindOf(column).sameValue(exchangeBits(column, row, before[column], true), expected[column]);
        }
        return same;
    }

    private boolean tryLambda(int row) {
        RowCursor rows = Objects.requireNonNull(cursor);
        rows.onTrial = true;
        try {
            callLambda(row, row + 1);
            return true;
        } catch (RuntimeException | Error _) {
            return false;
        } finally {
            rows.onTrial = false;
        }
    }

    /** Returns a cell's bits, having replaced them if asked to. A cell that is absent or a reference has none. */
    private long exchangeBits(int column, int row, long bits, boolean replace) {
        int location = locate(pass().typeOf(column), row);
        int width = kindOf(column).width();
        if (location < 0 || width == 0) {
            return 0;
        }
        Chunk holder = access.storage.chunks.at(location);
        long at = holder.offset(pass().columnIn(holder, column), location & Chunk.ROW_MASK);
        long old = Raw.getBits(holder.data, at, width);
        if (replace) {
            Raw.setBits(holder.data, at, width, bits);
        }
        return old;
    }

    private @Nullable Object exchangeReference(int column, int row, @Nullable Object value, boolean replace) {
        int location = locate(pass().typeOf(column), row);
        if (location < 0 || kindOf(column) != LeafKind.REFERENCE) {
            return null;
        }
        Chunk holder = access.storage.chunks.at(location);
        @Nullable Object[] cells = holder.references[pass().columnIn(holder, column)];
        Object old = cells[location & Chunk.ROW_MASK];
        if (replace) {
            cells[location & Chunk.ROW_MASK] = value;
        }
        return old;
    }

    private LeafKind kindOf(int column) {
        return pass().typeOf(column).layout.leaves().get(pass().leafOf(column)).kind();
    }

    private int locate(ComponentType type, int row) {
        return access.storage.locate(type, chunk().entityIndex(row), chunk().location(row));
    }

    private LambdaPass pass() {
        return Objects.requireNonNull(pass);
    }

    private Chunk chunk() {
        return Objects.requireNonNull(chunk);
    }
}
