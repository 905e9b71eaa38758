package dev.colonnade.core.relation;

import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.ChunkStore;
import dev.colonnade.core.storage.RowFormat;
import dev.colonnade.core.storage.Table;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.PackedValues;
import dev.colonnade.memory.Raw;
import dev.colonnade.memory.SlabPool;

/** The records of one kind of link. A row never moves, since two lists name it; column 0 chains the free ones. */
public final class LinkValues {
    private static final int NONE = -1;

    public final ComponentType type;

    private Table rows;
    private int firstFree = NONE;

    LinkValues(ComponentType type, SlabPool pool) {
        this.type = type;
        this.rows = new Table(new ChunkStore(pool), RowFormat.leavesOf(type));
    }

    public Table rows() {
        return rows;
    }

    public Object read(int row) {
        return type.layout.codec().read(rows.chunkOf(row), 1, row & Chunk.ROW_MASK);
    }

    /** Returns a leaf that is no reference, sign-extended. */
    public long bits(int row, int leaf) {
        Chunk chunk = rows.chunkOf(row);
        return Raw.getBits(chunk.data, chunk.offset(1 + leaf, row & Chunk.ROW_MASK), type.width(leaf));
    }

    public void store(int row, PackedValues values, int at) {
        type.layout.codec().store(rows.chunkOf(row), 1, row & Chunk.ROW_MASK, values, at);
    }

    /** Copies a row of other links that carry the same type. */
    public void copyRow(LinkValues other, int from, int to) {
        rows.self.copy(other.rows.chunkOf(from), from & Chunk.ROW_MASK, rows.chunkOf(to), to & Chunk.ROW_MASK, 1);
    }

    /** Returns a row, whose contents are arbitrary. Until one is freed, they come in order. It may be refused. */
    int take() {
        int row = firstFree;
        if (row != NONE) {
            firstFree = rows.chunkOf(row).entityIndex(row & Chunk.ROW_MASK);
            return row;
        }
        rows.reserve(1);
        rows.extend(1);
        return rows.size() - 1;
    }

    void free(int row) {
        Chunk chunk = rows.chunkOf(row);
        int within = row & Chunk.ROW_MASK;
        chunk.clearReferences(within, within + 1);
        Raw.setInt(chunk.data, chunk.offset(0, within), firstFree);
        firstFree = row;
    }

    /** Copies a row to a free one below a limit, of which there must be one, and returns that. {@link #keep} follows. */
    int moveBelow(int row, int limit) {
        int lower = take();
        while (lower >= limit) {
            lower = take();
        }
        copyRow(this, row, lower);
        return lower;
    }

    /** Drops the rows from a limit on, once all below it are in use. */
    void keep(int limit) {
        rows.truncate(limit);
        rows.shrink();
        firstFree = NONE;
    }

    void release() {
        rows.abandon();
        rows.release();
        firstFree = NONE;
    }

    void reserveLike(LinkValues other) {
        rows.reserve(other.rows.size() - rows.size());
    }

    void copyFrom(LinkValues other) {
        rows.self.copyTable(other.rows, rows);
        firstFree = other.firstFree;
    }

    /** Replaces the rows by those of other links, which are left with none. */
    void takeOver(LinkValues other) {
        release();
        Table empty = rows;
        rows = other.rows;
        firstFree = other.firstFree;
        other.rows = empty;
        other.firstFree = NONE;
    }
}
