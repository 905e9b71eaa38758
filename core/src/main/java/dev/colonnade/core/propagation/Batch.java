package dev.colonnade.core.propagation;

import dev.colonnade.core.change.Access;
import dev.colonnade.core.loop.Cursor;
import dev.colonnade.core.pass.ChunkRows;
import dev.colonnade.core.storage.EntityTable;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.system.ThreadContext;
import dev.colonnade.core.type.Cells;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.LeafKind;
import dev.colonnade.memory.Raw;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One thread's scratch chunk. It gathers some entities' local values beside their parents' global ones, lets a rule
 * update those as it would any chunk's, and scatters the results. A rule that throws has therefore written nothing.
 */
final class Batch extends ChunkRows {
    /** Few enough that a small transform's columns stay in the first-level cache. */
    static final int ROWS = 1024;

    private final Storage storage;
    private final BatchFormat format;
    private final Cells cells = new Cells();
    private final Cursor cursor = new BatchCursor();
    private final RowRuns runs;
    private @Nullable Rule rule;
    private @Nullable Object frame;
    private int size;

    Batch(Storage storage, BatchFormat format) {
        this.storage = storage;
        this.format = format;
        this.runs = new RowRuns(storage);
        cells.data = Arena.ofAuto().allocate(format.offsets[format.kinds.length], 64);
        cells.offsets = format.offsets;
        cells.references = new Object[format.kinds.length][];
        for (int column = 0; column < format.kinds.length; column++) {
            cells.references[column] = new Object[format.kinds[column] == LeafKind.REFERENCE ? ROWS : 0];
        }
        cursor.cells = cells;
        cursor.firstColumns = format.firstColumns;
    }

    /** Gives each row its parent's global value. The range is of the indices, which ascend without a gap. */
    void loadParents(int[] parents, int[] indices, int from, int to) {
        runs.select(parents, indices[from], indices[to - 1] + 1);
        for (int i = 0; i < format.globalTypes; i++) {
            runs.gather(format.types[i], cells, format.firstColumns[i] + format.parentShift);
        }
        for (int column = 1; column <= format.globalColumns; column++) {
            spread(column, indices, from, to - from);
        }
    }

    /** Computes and stores the global values of the entities in a range of slots. */
    void compute(ThreadContext context, Rule next, int[] slots, int from, int to, boolean mayFail) {
        rule = next;
        frame = context.frame;
        size = to - from;
        try {
            MemorySegment.copy(slots, from, cells.data, ValueLayout.JAVA_INT, 0, size);
            runs.select(slots, from, to);
            for (int i = format.globalTypes; i < format.types.length; i++) {
                if (!format.optional.get(i)) {
                    runs.gather(format.types[i], cells, format.firstColumns[i]);
                }
            }
            if (next.kernel == null) {
                callLambda(0, size);
            } else {
                next.kernel.run(this);
            }
            Access access = context.access;
            for (int i = 0; i < format.globalTypes; i++) {
                runs.scatter(format.types[i], cells, format.firstColumns[i], access, mayFail && access.undoesWrites());
            }
        } finally {
            for (Object[] column : cells.references) {
                Arrays.fill(column, 0, Math.min(size, column.length), null);
            }
        }
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public MemorySegment data() {
        return cells.data;
    }

    @Override
    public int[] offsets() {
        return format.offsets;
    }

    @Override
    public @Nullable Object[] references(int column) {
        return cells.references[column];
    }

    @Override
    public Object context() {
        return Objects.requireNonNull(frame);
    }

    @Override
    public void copyForRollback() {
        // The world's rows are saved when the results are scattered.
    }

    @Override
    public void callLambda(int from, int to) {
        Rule current = Objects.requireNonNull(rule);
        current.loop.run(current.function, null, cursor, from, to);
    }

    @Override
    public void writeIndirect(int column, int row, long bits) {
        throw new IllegalStateException("A batch holds every column that its rule writes");
    }

    @Override
    public boolean lambdaGives(int row, int[] columns, long[] bits, int count) {
        long[] before = new long[format.globalColumns + 1];
        @Nullable Object[] references = new Object[before.length];
        for (int column = 1; column < before.length; column++) {
            if (format.kinds[column] == LeafKind.REFERENCE) {
                references[column] = cells.references[column][row];
            } else {
                before[column] = Raw.getBits(cells.data, offset(column, row), format.kinds[column].width());
            }
        }
        long[] expected = before.clone();
        for (int i = 0; i < count; i++) {
            expected[columns[i]] = bits[i];
        }
        boolean same = true;
        try {
            callLambda(row, row + 1);
        } catch (RuntimeException | Error _) {
            same = false;
        }
        for (int column = 1; column < before.length; column++) {
            LeafKind kind = format.kinds[column];
            if (kind == LeafKind.REFERENCE) {
                same &= cells.references[column][row] == references[column];
                cells.references[column][row] = references[column];
            } else {
                same &= kind.sameValue(Raw.getBits(cells.data, offset(column, row), kind.width()), expected[column]);
                Raw.setBits(cells.data, offset(column, row), kind.width(), before[column]);
            }
        }
        return same;
    }

    /** Copies each parent's cell to the rows of its children. */
    private void spread(int column, int[] indices, int from, int count) {
        int width = format.kinds[column].width();
        int first = indices[from];
        MemorySegment data = cells.data;
        long source = format.offsets[column + format.parentShift] - (long) first * width;
        long target = format.offsets[column];
        if (width == 0) {
            for (int i = 0; i < count; i++) {
                cells.references[column][i] = cells.references[column + format.parentShift][indices[from + i] - first];
            }
        } else {
            for (int i = 0; i < count; i++) {
                long bits = Raw.getBits(data, source + (long) indices[from + i] * width, width);
                Raw.setBits(data, target + (long) i * width, width, bits);
            }
        }
    }

    private long offset(int column, int row) {
        return format.offsets[column] + (long) row * format.kinds[column].width();
    }

    /** Gives a rule's own loop what is not in the columns. */
    private final class BatchCursor extends Cursor {
        @Override
        public EntityTable entityTable() {
            return storage.entities;
        }

        @Override
        public long @Nullable [] handles() {
            return null;
        }

        @Override
        public Object read(int component, int at) {
            ComponentType type = format.types[component];
            int location = storage.locate(type, Raw.getInt(cells.data, offset(0, at)));
            return location < 0 ? Optional.empty() : Optional.of(storage.read(type, location));
        }

        @Override
        public void validate(int component, Object value) {
            format.types[component].validate(value);
        }
    }
}
