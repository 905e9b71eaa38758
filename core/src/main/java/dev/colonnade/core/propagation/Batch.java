package dev.colonnade.core.propagation;

import static java.lang.foreign.ValueLayout.JAVA_INT;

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
    private final RowRuns parentRuns;
    private final int[] parentInts = new int[ROWS];
    private final int[] childInts = new int[ROWS + 3];
    private @Nullable Rule rule;
    private @Nullable Object frame;
    private int start;
    private int size;

    Batch(Storage storage, BatchFormat format) {
        this.storage = storage;
        this.format = format;
        this.runs = new RowRuns(storage);
        this.parentRuns = new RowRuns(storage);
        cells.data = Arena.ofAuto().allocate(format.offsets[format.kinds.length], 64);
        cells.offsets = format.offsets;
        cells.references = new Object[format.kinds.length][];
        for (int column = 0; column < format.kinds.length; column++) {
            cells.references[column] = new Object[format.kinds[column] == LeafKind.REFERENCE ? ROWS : 0];
        }
        cursor.cells = cells;
        cursor.firstColumns = format.firstColumns;
    }

    /** Turns to the entities in a range of slots, whose rows may be known. */
    void select(int[] slots, int from, int to, @Nullable LevelRows known) {
        start = from;
        size = to - from;
        if (format.needsSlots) {
            MemorySegment.copy(slots, from, cells.data, JAVA_INT, 0, size);
        }
        runs.select(slots, from, to);
        if (known != null) {
            runs.loadRuns(known.locations, known.lengths);
        }
    }

    /** Gives each row its parent's global value. The range is of the parents, and of where their children's slots end. */
    void loadParents(int[] parents, int[] siblingEnds, int from, int to) {
        parentRuns.select(parents, from, to);
        for (int i = 0; i < format.globalTypes; i++) {
            parentRuns.gather(format.types[i], cells, format.firstColumns[i] + format.parentShift);
        }
        for (int column = 1; column <= format.globalColumns; column++) {
            spread(column, siblingEnds, from, to - from);
        }
    }

    /** Computes and stores the global values. */
    void compute(ThreadContext context, Rule next, boolean mayFail) {
        rule = next;
        frame = context.frame;
        try {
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
    private void spread(int column, int[] siblingEnds, int from, int parents) {
        int width = format.kinds[column].width();
        int source = column + format.parentShift;
        if (width == Integer.BYTES && size >= RowRuns.LONG_RUN) {
            // An array's cells are checked more cheaply than a segment's, which pays for the two copies.
            MemorySegment.copy(cells.data, JAVA_INT, format.offsets[source], parentInts, 0, parents);
            spreadInts(siblingEnds, from, parents);
            MemorySegment.copy(childInts, 0, cells.data, JAVA_INT, format.offsets[column], size);
            return;
        }
        for (int parent = 0, row = 0; parent < parents; parent++) {
            int end = Math.min(size, siblingEnds[from + parent] - start);
            if (width == 0) {
                Arrays.fill(cells.references[column], row, end, cells.references[source][parent]);
            } else {
                long bits = Raw.getBits(cells.data, offset(source, parent), width);
                for (long at = offset(column, row), stop = offset(column, end); at < stop; at += width) {
                    Raw.setBits(cells.data, at, width, bits);
                }
            }
            row = end;
        }
    }

    /** Four cells are written whatever the number of children, which spares most parents a loop and its mispredictions. */
    private void spreadInts(int[] siblingEnds, int from, int parents) {
        int[] children = childInts;
        for (int parent = 0, row = 0; parent < parents; parent++) {
            int value = parentInts[parent];
            int end = siblingEnds[from + parent] - start;
            children[row] = value;
            children[row + 1] = value;
            children[row + 2] = value;
            children[row + 3] = value;
            if (end - row > 4) {
                Arrays.fill(children, row, Math.min(size, end), value);
            }
            row = end;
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
