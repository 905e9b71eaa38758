package dev.colonnade.core.event;

import dev.colonnade.core.change.Spans;
import dev.colonnade.core.storage.Table;
import dev.colonnade.core.type.Layout;
import dev.colonnade.memory.SlabPool;

/** One thread's events of one type, held until their systems have succeeded. */
public final class EventBuffer {
    public final EventStream stream;
    public final Spans spans = new Spans();
    Table rows;

    public EventBuffer(EventStream stream, SlabPool pool) {
        this.stream = stream;
        this.rows = EventStream.newTable(stream.layout, pool);
    }

    public int size() {
        return rows.size();
    }

    /** Takes the layout as an argument, because the caller's may be a constant to the JIT. */
    public void add(Layout layout, Object event) {
        EventStream.append(rows, layout, event);
    }

    /** Publishes all the events to a stream that has none, by trading tables with it. */
    void trade() {
        Table empty = stream.rows;
        stream.rows = rows;
        rows = empty;
    }

    public void release() {
        rows.shrink();
    }
}
