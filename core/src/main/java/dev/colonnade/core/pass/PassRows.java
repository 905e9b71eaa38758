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

/** The rows of a pass's chunk. */
final class PassRows extends ChunkRows {
    private final Access access;
    private @Nullable LambdaPass pass;
    private @Nullable Chunk chunk;
    private @Nullable RowCursor cursor;
    private @Nullable Object context;
    private long @Nullable [] mask;
    private boolean copied;

    PassRows(Access access) {
        this.access = access;
    }

    /** Opens all rows of a chunk, for a kernel that will not call the lambda. */
    PassRows open(LambdaPass owner, Chunk rows) {
        pass = owner;
        chunk = rows;
        mask = null;
        return this;
    }

    PassRows open(LambdaPass owner, RowCursor rows, Object frame) {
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

    @Override
    public int size() {
        return chunk().size;
    }

    @Override
    public int id() {
        return chunk().id;
    }

    @Override
    public MemorySegment data() {
        return chunk().data;
    }

    @Override
    public int[] offsets() {
        return pass().offsetsIn(chunk());
    }

    @Override
    public @Nullable Object[] references(int column) {
        return chunk().references[pass().columnIn(chunk(), column)];
    }

    @Override
    public Object context() {
        return Objects.requireNonNull(context);
    }

    @Override
    public boolean isFiltered() {
        return mask != null;
    }

    @Override
    public int nextMatch(int from, int to) {
        return mask == null ? from : RowMask.nextSet(mask, from, to);
    }

    @Override
    public int nextGap(int from, int to) {
        return mask == null ? to : RowMask.nextClear(mask, from, to);
    }

    @Override
    public void copyForRollback() {
        for (int row = nextMatch(0, size()); !copied && row < size(); ) {
            int end = nextGap(row, size());
            pass().copyForRollback(access, chunk(), row, end);
            row = nextMatch(end, size());
        }
        copied = true;
    }

    @Override
    public void callLambda(int from, int to) {
        RowCursor rows = Objects.requireNonNull(cursor);
        for (int row = nextMatch(from, to); row < to; ) {
            int end = nextGap(row, to);
            rows.select(row, end);
            pass().callLambda(rows, context());
            row = nextMatch(end, to);
        }
    }

    @Override
    public void writeIndirect(int column, int row, long bits) {
        ComponentType type = pass().typeOf(column);
        int location = locate(type, row);
        if (location >= 0) {
            access.updateCell(type, pass().leafOf(column), location, bits);
        }
    }

    @Override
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
