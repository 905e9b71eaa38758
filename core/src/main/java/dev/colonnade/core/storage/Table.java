package dev.colonnade.core.storage;

import dev.colonnade.core.CoreError;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Dense rows in chunks: all but the last in use are full. Growing takes two steps, so that a refused operation changes
 * nothing: {@link #reserve} can fail, and the rows beyond the size may then be filled; {@link #extend} cannot.
 */
public class Table {
    private static final int FIRST_CAPACITY = 8;

    final ChunkStore store;
    public RowFormat format;

    /** Copies rows between this table's own chunks. */
    public ColumnMap self;

    Chunk[] chunks = new Chunk[1];
    int allocated;
    private int size;
    private long capacity;
    private long shrinkings;

    /** The chunk of the row after the last, as far as is known. Whatever moves chunks or resets sizes forgets it. */
    private @Nullable Chunk tail;

    public Table(ChunkStore store, RowFormat format) {
        this.store = store;
        this.format = format;
        this.self = ColumnMap.within(format);
    }

    public final int size() {
        return size;
    }

    /** Returns how often rows have left. Only then, or in a restore or a rewind, do those that stay move. */
    public final long shrinkings() {
        return shrinkings;
    }

    /** Returns the number of chunks that hold rows. */
    public final int chunkCount() {
        return (size + Chunk.ROW_MASK) >>> Chunk.SHIFT;
    }

    public final Chunk chunk(int number) {
        return chunks[number];
    }

    /** Returns the chunk of a row of the table, in use or reserved. */
    public final Chunk chunkOf(int tableRow) {
        return chunks[tableRow >>> Chunk.SHIFT];
    }

    /** Returns the off-heap bytes of the table's chunks. */
    public final long bytes() {
        return Arrays.stream(chunks, 0, allocated)
                .mapToLong(chunk -> chunk.data.byteSize())
                .sum();
    }

    /** Makes room for more rows. It may move the last chunk's memory. */
    public final void reserve(int rows) {
        if (size + (long) rows > capacity) {
            grow(size + (long) rows);
        }
    }

    /** Takes reserved rows into use. */
    public final void extend(int rows) {
        resize(size + rows);
    }

    /** Makes room for one row, and returns the chunk in which it will be the row after the last. */
    public final Chunk nextRow() {
        Chunk chunk = tail;
        return chunk != null && chunk.size < chunk.capacity ? chunk : findTail();
    }

    /** As {@link #extend(int)}, for rows that fit into the chunk that {@link #nextRow} gave. */
    public final void extend(Chunk next, int rows) {
        next.size += rows;
        size += rows;
    }

    /** Takes the next reserved row into use for an entity. */
    public final void append(int entityIndex) {
        append(chunkOf(size), entityIndex);
    }

    /** As {@link #append(int)}, in the chunk that {@link #nextRow} gave. */
    public final void append(Chunk next, int entityIndex) {
        int row = next.size;
        next.setEntityIndex(row, entityIndex);
        extend(next, 1);
        locate(entityIndex, next.location(row));
    }

    /** Gives up reserved rows, which may have been written. */
    public final void abandon() {
        for (int number = size >>> Chunk.SHIFT; number < allocated; number++) {
            chunks[number].clearReferences(chunks[number].size, chunks[number].capacity);
        }
        trim();
    }

    /** Removes a row by moving the last one into its place. */
    public final void removeRow(Chunk chunk, int row) {
        shrinkings++;
        Chunk last = chunkOf(--size);
        int lastRow = --last.size;
        last.replacements++;
        if (last != chunk || lastRow != row) {
            moveRow(last, lastRow, chunk, row);
        }
        if (last.references.length > 0) {
            last.clearReferences(lastRow, lastRow + 1);
        }
        if (tail != last) {
            tail = last;
        }
        if (lastRow == 0) {
            trim();
        }
    }

    /** Drops the rows from {@code newSize} on, and keeps their chunks. */
    public final void truncate(int newSize) {
        for (int number = newSize >>> Chunk.SHIFT; number < chunkCount(); number++) {
            chunks[number].clearReferences(Math.max(0, newSize - (number << Chunk.SHIFT)), chunks[number].size);
        }
        resize(newSize);
    }

    /** Drops the first chunk's rows, which must be a full chunk, and keeps it for later rows. */
    public final void dropFirstChunk() {
        Chunk first = chunks[0];
        tail = null;
        first.clearReferences(0, Chunk.ROWS);
        first.size = 0;
        first.replacements++;
        System.arraycopy(chunks, 1, chunks, 0, allocated - 1);
        chunks[allocated - 1] = first;
        size -= Chunk.ROWS;
        shrinkings++;
        renumber(0);
    }

    /** Frees the unused chunks but one, which spares a table that hovers at a chunk's edge from reallocating. */
    public final void trim() {
        keep(chunkCount() + 1);
    }

    /** Frees every unused chunk. */
    public final void shrink() {
        keep(chunkCount());
    }

    /** Drops every row and frees every chunk. */
    public void release() {
        truncate(0);
        shrink();
    }

    /** Records that the entity of one of the table's rows is there. */
    public final void relocate(Chunk chunk, int row) {
        locate(chunk.entityIndex(row), chunk.location(row));
    }

    /** Replaces the rows by those of a table with the same columns and store, which is left without chunks. */
    final void takeRows(Table other) {
        truncate(0);
        shrink();
        chunks = other.chunks;
        allocated = other.allocated;
        size = other.size;
        capacity = other.capacity;
        for (int number = 0; number < allocated; number++) {
            store.transfer(chunks[number], this);
        }
        other.tail = null;
        other.allocated = 0;
        other.size = 0;
        other.capacity = 0;
    }

    /** Records that an entity's row is now at a location. */
    void locate(int entityIndex, int location) {}

    /** Copies one of the table's rows over another. */
    final void moveRow(Chunk from, int fromRow, Chunk to, int toRow) {
        locate(self.copyRow(from, fromRow, to, toRow), to.location(toRow));
    }

    /** Hands the full chunks over to another table, in front of its last partial one, in the same order. */
    final void giveFullChunks(Table target) {
        int count = size >>> Chunk.SHIFT;
        int at = target.size >>> Chunk.SHIFT;
        target.chunks = Arrays.copyOf(target.chunks, Math.max(target.chunks.length, target.allocated + count));
        System.arraycopy(target.chunks, at, target.chunks, at + count, target.allocated - at);
        for (int number = 0; number < count; number++) {
            store.transfer(chunks[number], target);
            target.chunks[at + number] = chunks[number];
        }
        System.arraycopy(chunks, count, chunks, 0, allocated - count);
        Arrays.fill(chunks, allocated - count, allocated, null);
        target.account(count);
        account(-count);
        target.renumber(at);
        renumber(0);
    }

    /** Adopts a format that has the same rows, once every chunk has been rehoused. */
    void reformat(RowFormat newFormat) {
        format = newFormat;
        self = ColumnMap.within(newFormat);
    }

    private Chunk findTail() {
        reserve(1);
        Chunk chunk = chunkOf(size);
        tail = chunk;
        return chunk;
    }

    private void renumber(int from) {
        for (int number = from; number < allocated; number++) {
            chunks[number].position = number;
        }
    }

    private void account(int fullChunks) {
        tail = null;
        allocated += fullChunks;
        size += fullChunks * Chunk.ROWS;
        shrinkings += fullChunks < 0 ? 1 : 0;
        capacity += (long) fullChunks * Chunk.ROWS;
    }

    private void resize(int newSize) {
        tail = null;
        int end = (Math.max(size, newSize) + Chunk.ROW_MASK) >>> Chunk.SHIFT;
        for (int number = Math.min(size, newSize) >>> Chunk.SHIFT; number < end; number++) {
            chunks[number].size = Math.clamp(newSize - (number << Chunk.SHIFT), 0, Chunk.ROWS);
            chunks[number].replacements += newSize < size ? 1 : 0;
        }
        shrinkings += newSize < size ? 1 : 0;
        size = newSize;
    }

    private void grow(long needed) {
        if (needed > EntityTable.MAX_ENTITIES) {
            throw CoreError.LIMIT_EXCEEDED.because(
                    "One table would hold " + needed + " rows.", "Stay within " + EntityTable.MAX_ENTITIES + ".");
        }
        int before = allocated;
        try {
            if (allocated > 0 && chunks[allocated - 1].capacity < Chunk.ROWS) {
                widen(chunks[allocated - 1], needed);
            }
            while (capacity < needed) {
                Chunk chunk = store.create(this, allocated == 0 ? capacityFor(needed) : Chunk.ROWS);
                if (allocated == chunks.length) {
                    chunks = Arrays.copyOf(chunks, allocated * 2);
                }
                chunk.position = allocated;
                chunks[allocated++] = chunk;
                capacity += chunk.capacity;
            }
        } catch (RuntimeException e) {
            keep(before);
            throw e;
        }
    }

    private void widen(Chunk last, long needed) {
        int old = last.capacity;
        int wider = capacityFor(needed - (capacity - old));
        store.rehouse(last, store.pool.allocate(format.bytes(wider)), self, wider);
        capacity += wider - old;
    }

    private static int capacityFor(long rows) {
        return Integer.highestOneBit(Math.clamp(rows, FIRST_CAPACITY, Chunk.ROWS) * 2 - 1);
    }

    private void keep(int count) {
        int before = allocated;
        tail = null;
        while (allocated > count) {
            Chunk chunk = chunks[--allocated];
            capacity -= chunk.capacity;
            store.free(chunk);
        }
        Arrays.fill(chunks, allocated, before, null);
    }
}
