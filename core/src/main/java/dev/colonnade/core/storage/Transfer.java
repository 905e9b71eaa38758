package dev.colonnade.core.storage;

import dev.colonnade.memory.Block;
import java.util.Arrays;
import java.util.List;

/**
 * Moves one archetype's rows of a {@link RowSet} along an edge. If they are all of its rows, the full chunks change
 * tables whole, so no entity needs relocating, and no byte needs copying where only a tag differs.
 */
public final class Transfer {
    /** Told about rows that have arrived in the target, so that it can fill in the columns that are new to them. */
    @FunctionalInterface
    public interface Arrival {
        void arrived(Chunk chunk, int from, int to);
    }

    public final Archetype source;
    public final Archetype target;
    public final int count;
    private final ColumnMap columns;
    private final int wholeChunks;
    private List<Block> blocks = List.of();

    public Transfer(Archetype source, Archetype.Edge edge, int count) {
        this.source = source;
        this.target = edge.target();
        this.columns = edge.columns();
        this.count = count;
        this.wholeChunks = count == source.size() ? count >>> Chunk.SHIFT : 0;
    }

    /** Returns the number of rows that need room in the target, which the caller reserves. */
    public int looseRows() {
        return count - (wholeChunks << Chunk.SHIFT);
    }

    /** Allocates the whole chunks' new blocks. */
    public void prepare() {
        if (!columns.identical) {
            int[] sizes = new int[wholeChunks];
            Arrays.fill(sizes, target.format.bytes(Chunk.ROWS));
            blocks = source.store.allocateAll(sizes);
        }
    }

    /** Undoes {@link #prepare} and the caller's reservation. */
    public void cancel() {
        blocks.forEach(source.store.pool::release);
        target.trim();
    }

    /** Moves the rows. They stay in the source, marked, until {@link #finish}. */
    public void move(RowSet rows, Arrival arrival) {
        for (int number = 0; number < blocks.size(); number++) {
            source.store.rehouse(source.chunk(number), blocks.get(number), columns, Chunk.ROWS);
        }
        if (wholeChunks > 0) {
            int first = target.size() >>> Chunk.SHIFT;
            source.giveFullChunks(target);
            for (int number = 0; number < wholeChunks; number++) {
                arrival.arrived(target.chunk(first + number), 0, Chunk.ROWS);
            }
        }
        int[] sinkRows = new int[Math.min(looseRows(), Chunk.ROWS)];
        rows.forEach(source, (chunk, marked, total) -> {
            for (int left = total; left > 0; ) {
                int moved = moveSome(chunk, marked, left, sinkRows, arrival);
                left -= moved;
                System.arraycopy(marked, moved, marked, 0, left);
            }
        });
    }

    public void finish(Compactor compactor) {
        compactor.compact(source, looseRows());
    }

    /** Moves as many of the rows as the target's last chunk takes. */
    private int moveSome(Chunk chunk, int[] marked, int available, int[] sinkRows, Arrival arrival) {
        Chunk sink = target.chunkOf(target.size());
        int start = sink.size;
        int moved = Math.min(available, Chunk.ROWS - start);
        for (int i = 0; i < moved; i++) {
            sinkRows[i] = start + i;
        }
        columns.copy(chunk, marked, sink, sinkRows, moved);
        for (int i = 0; i < moved; i++) {
            target.append(sink.entityIndex(start + i));
        }
        arrival.arrived(sink, start, start + moved);
        return moved;
    }
}
