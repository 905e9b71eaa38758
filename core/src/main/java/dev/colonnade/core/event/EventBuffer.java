package dev.colonnade.core.event;

import dev.colonnade.core.change.Access;
import dev.colonnade.core.change.SystemState;
import dev.colonnade.core.change.TaskSpans;
import dev.colonnade.core.storage.Table;
import dev.colonnade.core.type.Layout;
import java.util.stream.IntStream;

/** One thread's events of one type, held until their systems have succeeded. */
public final class EventBuffer {
    public final EventStream stream;
    public final TaskSpans spans = new TaskSpans();
    public Table rows;
    private final Access access;
    private final int eventBytes;

    public EventBuffer(EventStream stream, Access access) {
        this.stream = stream;
        this.access = access;
        this.rows = EventStream.newTable(stream.layout, access.storage.scratch);
        this.eventBytes = IntStream.of(rows.format.widths).sum();
    }

    public int size() {
        return rows.size();
    }

    /** Takes the layout as an argument, because the caller's may be a constant to the JIT. */
    public void add(Layout layout, Object event) {
        SystemState systemState = access.requireSystem();
        systemState.noteWrite();
        access.scratch.charge(systemState, eventBytes);
        EventStream.append(rows, layout, event);
    }

    boolean isOrderedByIdentity() {
        return access.storage.identities.areUsed();
    }

    /** Returns whether its table comes from the same pool as the stream's. */
    boolean canTrade() {
        return !access.storage.hasBudget();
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
