package dev.colonnade.core.event;

import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.ChunkStore;
import dev.colonnade.core.storage.RowFormat;
import dev.colonnade.core.storage.Table;
import dev.colonnade.core.type.Layout;
import dev.colonnade.memory.SlabPool;
import java.util.ArrayList;
import java.util.List;

/** The retained events of one type. Each has a sequence number, counted from the world's first. */
public final class EventStream {
    /** What becomes of a reader that falls more than the capacity behind. */
    enum Overflow {
        /** It loses the oldest events, as the user asked by setting a capacity. */
        DROP,
        /** It loses them, and its next run fails. */
        FAIL,
        /** It takes the removals that it needs into its own {@link KeptRemovals}. */
        KEEP_SEEN
    }

    public final int id;
    public final Layout layout;

    /** What errors call its contents, such as "Hit events". */
    public final String description;

    public Table rows;
    public final List<EventReader<?>> readers = new ArrayList<>();
    final Overflow overflow;
    private final int capacity;

    /** The sequence number of the table's row 0, which may already have been dropped. */
    public long origin;

    /** The sequence number of the oldest event retained. */
    public long oldest;

    /** The sequence number of the first event since the last frame ended. */
    public long frameStart;

    /** The events that room is reserved for, and that are about to be published. */
    int pending;

    EventStream(int id, Layout layout, String description, int capacity, Overflow overflow, SlabPool pool) {
        this.id = id;
        this.layout = layout;
        this.description = description;
        this.capacity = capacity;
        this.overflow = overflow;
        this.rows = newTable(layout, pool);
    }

    /** Each has a chunk store of its own, so that workers can grow theirs. */
    static Table newTable(Layout layout, SlabPool pool) {
        return new Table(new ChunkStore(pool), RowFormat.of(layout));
    }

    static void append(Table table, Layout layout, Object event) {
        Chunk chunk = table.nextRow();
        layout.codec().write(chunk, 1, chunk.size, event);
        table.extend(chunk, 1);
    }

    /** Returns the sequence number that the next event will get. */
    public long end() {
        return origin + rows.size();
    }

    public void publish(Object event) {
        append(rows, layout, event);
    }

    /** Makes room for removal notices, in full chunks, whose memory never moves under a reader's loop. */
    public void reserveNotices(int count) {
        rows.reserve(Math.max(count, Chunk.ROWS - rows.size()));
    }

    /** Appends a run of a buffer's events, for which room is reserved. */
    void publish(Table buffer, int start, int end) {
        for (int at = start; at < end; ) {
            Chunk sink = rows.chunkOf(rows.size());
            int row = at & Chunk.ROW_MASK;
            int count = Math.min(end - at, Chunk.ROWS - Math.max(row, sink.size));
            rows.self.copy(buffer.chunkOf(at), row, sink, sink.size, count);
            rows.extend(count);
            at += count;
        }
    }

    /** Drops every event, without any reader counting it as lost. */
    public void clear() {
        origin = end();
        oldest = origin;
        frameStart = origin;
        rows.truncate(0);
        readers.forEach(reader -> reader.moveTo(origin));
    }

    /** Drops what every reader has seen, and what lies beyond the capacity and before this frame, unless awaited. */
    void endFrame() {
        long end = end();
        long unread = end;
        long keepFrom = Math.min(frameStart, end - capacity);
        for (int i = 0; i < readers.size(); i++) {
            EventReader<?> reader = readers.get(i);
            unread = Math.min(unread, reader.cursor);
            keepFrom = reader.waiting ? Math.min(keepFrom, reader.cursor) : keepFrom;
        }
        oldest = Math.max(Math.max(oldest, unread), keepFrom);
        for (int i = 0; i < readers.size(); i++) {
            readers.get(i).endFrame(oldest);
        }
        frameStart = end;
        if (oldest == end) {
            rows.truncate(0);
            origin = end;
        }
        for (; oldest - origin >= Chunk.ROWS; origin += Chunk.ROWS) {
            rows.dropFirstChunk();
        }
    }
}
