package dev.colonnade.core.storage;

import dev.colonnade.core.type.Cells;
import dev.colonnade.core.type.WrittenRows;
import dev.colonnade.memory.Block;
import dev.colonnade.memory.Raw;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Up to 4,096 rows of one table, in one block. Its id outlives a change of block, format or table. */
public final class Chunk extends Cells {
    private static final Object[] NO_REFERENCES = new Object[0];
    private static final Object[][] NO_REFERENCE_COLUMNS = new Object[0][];
    private static final long[][] NO_TICKS = new long[0][];

    // What is known of the ticks of 64 rows: a bound for all, the rows that may have reached it, and a bound for the
    // rest.
    private static final int LATEST = 0;
    private static final int LATEST_ROWS = 1;
    private static final int EARLIER = 2;
    private static final int SUMMARY = 3;

    public final int id;
    public Table table;
    public RowFormat format;
    public int size;
    int capacity;

    /** Counts the times that rows were dropped or copied in. Only then can a row in use get another entity. */
    public long replacements;

    /** The place among the chunks of its table. */
    public int position;

    @Nullable
    Block block;

    /** The rows in the {@link RowSet} being built. */
    @Nullable
    Marks marks;

    /** Per tick column, a summary of the ticks in each 64 rows, and last an upper bound for the whole chunk. */
    private long[][] latest = NO_TICKS;

    /** The column slices handed out last, read-only and writable, kept so that a steady frame allocates none. */
    private @Nullable MemorySegment @Nullable [] slices;

    private int[] savedRows = {};
    private long savedAt;

    Chunk(int id, Table table) {
        this.id = id;
        this.table = table;
        this.format = table.format;
    }

    /** Packs a row's address into a non-negative int. */
    public int location(int row) {
        return id << SHIFT | row;
    }

    /** Returns whether there is room for {@link #ROWS} rows, as there is in all but a table's last chunk. */
    public boolean isFullSize() {
        return capacity == ROWS;
    }

    /** Rounds the size up to a multiple of a power of two, as far as there is room. The extra rows hold no data. */
    public int paddedSize(int multiple) {
        return Math.min(capacity, (size + multiple - 1) & -multiple);
    }

    public int entityIndex(int row) {
        return Raw.getInt(data, (long) row << 2);
    }

    /** Replaces some rows, given in ascending order, by their entities' slots. */
    public void toEntityIndices(int[] rows, int count) {
        if (count == size) {
            MemorySegment.copy(data, ValueLayout.JAVA_INT, 0, rows, 0, count);
            return;
        }
        for (int i = 0; i < count; i++) {
            rows[i] = entityIndex(rows[i]);
        }
    }

    void setEntityIndex(int row, int index) {
        Raw.setInt(data, (long) row << 2, index);
    }

    /** Gives some rows to the entities in consecutive slots. */
    void numberEntities(int from, int to, int firstIndex) {
        MemorySegment memory = Raw.exact(data);
        for (long row = from; row < to; row++) {
            Raw.setInt(memory, row * Integer.BYTES, firstIndex - from + (int) row);
        }
    }

    /** Returns a cell's offset in {@link #data}. */
    public long offset(int column, int row) {
        return offsets[column] + (long) row * format.widths[column];
    }

    /** Returns some rows of a column as a segment. Workers may race here: at worst each makes a slice. */
    public MemorySegment slice(int column, int from, int to, boolean writable) {
        @Nullable MemorySegment[] cache = slices;
        if (cache == null) {
            cache = new MemorySegment[2 * format.widths.length];
            slices = cache;
        }
        long bytes = (long) (to - from) * format.widths[column];
        int key = 2 * column + (writable ? 1 : 0);
        MemorySegment slice = cache[key];
        if (slice == null || from != 0 || slice.byteSize() != bytes) {
            slice = data.asSlice(offset(column, from), bytes);
            slice = writable ? slice : slice.asReadOnly();
            if (from == 0) {
                cache[key] = slice;
            }
        }
        return slice;
    }

    /** Returns, by a type's first column, how many single rows the run with a tick has had saved for its rollback. */
    public int[] savedRows(long tick) {
        if (savedRows.length < format.widths.length) {
            savedRows = new int[format.widths.length];
        }
        if (savedAt != tick) {
            savedAt = tick;
            Arrays.fill(savedRows, 0);
        }
        return savedRows;
    }

    public long tick(int column, int row) {
        return Raw.getLong(data, offsets[column] + ((long) row << 3));
    }

    public void stamp(int column, int row, long tick) {
        Raw.setLong(data, offsets[column] + ((long) row << 3), tick);
        raiseBounds(column, row >>> 6, 1L << row, tick);
        tellIndex(column, row, row + 1);
    }

    /** Stamps some of the 64 rows from {@code word * 64}. */
    public void stampWord(int column, int word, long rows, long tick) {
        MemorySegment memory = Raw.exact(data);
        long start = offsets[column];
        for (long left = rows; left != 0; left &= left - 1) {
            int row = word << 6 | Long.numberOfTrailingZeros(left);
            Raw.setLong(memory, start + ((long) row << 3), tick);
            tellIndex(column, row, row + 1);
        }
        raiseBounds(column, word, rows, tick);
    }

    public void stamp(int column, int from, int to, long tick) {
        MemorySegment memory = Raw.exact(data);
        long start = offsets[column];
        for (long row = from; row < to; row++) {
            Raw.setLong(memory, start + row * Long.BYTES, tick);
        }
        // Workers may share 64 rows here, so they single out none, and all store the same bounds.
        long[] bounds = latest[column];
        for (int row = from; row < to; row = (row | 63) + 1) {
            int at = (row >>> 6) * SUMMARY;
            bounds[at + LATEST] = Math.max(bounds[at + LATEST], tick | 1);
            bounds[at + EARLIER] = Math.max(bounds[at + EARLIER], tick | 1);
            bounds[bounds.length - 1] = Math.max(bounds[bounds.length - 1], tick | 1);
        }
        tellIndex(column, from, to);
    }

    /** Returns a tick that no row of the chunk is later than. */
    public long latestTick(int column) {
        return latest[column][latest[column].length - 1];
    }

    /** Returns a tick that none of the 64 rows from {@code word * 64} is later than. */
    public long latestTick(int column, int word) {
        return latest[column][word * SUMMARY + LATEST];
    }

    /**
     * Fills a mask with the rows that were stamped after a tick, without reading their ticks. A stamp counts even if it has
     * been rolled back, or its entity has left the row.
     *
     * @return the words for which that is not known, and in which every row is set
     */
    public long maskStampedAfter(int column, long tick, long[] mask) {
        long[] bounds = latest[column];
        // Workers that share a sparse chunk may lose each other's rows.
        long shared = table instanceof Archetype ? 0 : -1;
        long unknown = 0;
        // Each condition is all ones or all zeros, since a branch on it could not be predicted.
        for (int word = 0, at = 0, words = RowMask.words(size); word < words; word++, at += SUMMARY) {
            long isLater = (tick - bounds[at + LATEST]) >> 63;
            // A bound stands for itself and for the even tick below it.
            long isUnclear = ((tick - bounds[at + EARLIER]) | (bounds[at + LATEST] - 2 - tick)) >> 63 | shared;
            mask[word] = isLater & (isUnclear | bounds[at + LATEST_ROWS]);
            unknown |= isLater & isUnclear & 1L << word;
        }
        return unknown;
    }

    /** Brings the bounds up to date after rows were copied in. */
    public void ticksArrived(int from, int to) {
        for (int column : format.tickColumns) {
            for (int row = from; row < to; row++) {
                raiseBounds(column, row >>> 6, 1L << row, tick(column, row));
            }
            tellIndex(column, from, to);
        }
    }

    /** Lets go of what some rows refer to. */
    public void clearReferences(int from, int to) {
        for (int column : format.referenceColumns) {
            Arrays.fill(references[column], from, to, null);
        }
    }

    /** Changes to a table with the same columns. It takes that table's offsets, which kernels know by identity. */
    void join(Table next) {
        table = next;
        format = next.format;
        offsets = format.offsets(capacity);
    }

    /** Takes a new block, with no rows in it yet, and returns the old contents. */
    Cells install(Block fresh, RowFormat newFormat, int newCapacity) {
        Cells old = new Cells();
        old.data = data;
        old.offsets = offsets;
        old.references = references;
        block = fresh;
        format = newFormat;
        capacity = newCapacity;
        offsets = newFormat.offsets(newCapacity);
        references =
                newFormat.referenceColumns.length == 0 ? NO_REFERENCE_COLUMNS : new Object[newFormat.widths.length][];
        Arrays.fill(references, NO_REFERENCES);
        for (int column : newFormat.referenceColumns) {
            references[column] = new Object[newCapacity];
        }
        latest = newFormat.tickColumns.length == 0 ? NO_TICKS : new long[newFormat.widths.length][];
        for (int column : newFormat.tickColumns) {
            latest[column] = new long[(newCapacity + 63) / 64 * SUMMARY + 1];
            fresh.segment().asSlice(offsets[column], (long) newCapacity << 3).fill((byte) 0);
        }
        Runnable follow = () -> {
            data = fresh.segment();
            slices = null;
            table.store.follow(this);
        };
        follow.run();
        fresh.onMove(follow);
        return old;
    }

    private void tellIndex(int column, int from, int to) {
        WrittenRows written = format.written == null ? null : format.written[column];
        // A checkpoint's copy is a plain table, and its rows are not the world's.
        if (written != null && (table instanceof Archetype || table instanceof SparseTable)) {
            written.mark(id, from, to);
        }
    }

    private void raiseBounds(int column, int word, long rows, long tick) {
        // One system's ticks differ only in the lowest bit, so workers that share a sparse chunk store the same bound.
        long bound = tick | 1;
        long[] bounds = latest[column];
        int at = word * SUMMARY;
        long before = bounds[at + LATEST];
        if (bound == before) {
            bounds[at + LATEST_ROWS] |= rows;
        } else if (bound < before) {
            bounds[at + EARLIER] = Math.max(bounds[at + EARLIER], bound);
        } else {
            bounds[at + LATEST] = bound;
            bounds[at + LATEST_ROWS] = rows;
            bounds[at + EARLIER] = Math.max(bounds[at + EARLIER], before);
            bounds[bounds.length - 1] = Math.max(bounds[bounds.length - 1], bound);
        }
    }
}
