package dev.colonnade.core.event;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Events;
import dev.colonnade.core.loop.Callback;
import dev.colonnade.core.loop.Cursor;
import dev.colonnade.core.loop.RowLoop;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.Guard;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** One system's place in a stream, and its view of the events since its last run. */
public final class EventReader<T> implements Events<T> {
    private static final Callback VISIT = Callback.of(Consumer.class, Callback.Style.VISIT_EVENT);

    public final EventStream stream;

    /** The sequence number of the first event that no successful run has seen. */
    public long cursor;

    private final Class<T> type;
    private final Guard guard;
    private final Map<Class<?>, RowLoop> loops = new ConcurrentHashMap<>();
    private boolean open;
    private long start;
    private long end;

    public EventReader(EventStream stream, Class<T> type, Guard guard) {
        this.stream = stream;
        this.type = type;
        this.guard = guard;
        this.cursor = stream.frameStart;
    }

    /** Fixes what this run sees. */
    public void open() {
        start = Math.max(cursor, stream.oldest);
        end = stream.end();
        open = true;
    }

    public void close(boolean succeeded) {
        open = false;
        if (succeeded) {
            cursor = end;
        }
    }

    /** Returns how many events the current run sees, or 0 between runs. */
    public long openCount() {
        return open ? end - start : 0;
    }

    @Override
    public int size() {
        checkOpen();
        return (int) (end - start);
    }

    @Override
    public boolean isEmpty() {
        return size() == 0;
    }

    @Override
    public Iterator<T> iterator() {
        return IntStream.range(0, size()).mapToObj(this::get).iterator();
    }

    @Override
    public T get(int index) {
        int row = (int) (start - stream.origin) + Objects.checkIndex(index, size());
        return type.cast(stream.layout.codec().read(stream.rows.chunkOf(row), 1, row & Chunk.ROW_MASK));
    }

    @Override
    public void forEach(Consumer<? super T> visitor) {
        if (isEmpty()) {
            return;
        }
        RowLoop loop = loops.get(visitor.getClass());
        if (loop == null) {
            loop = RowLoop.of(visitor, VISIT, List.of(type), new BitSet(), new BitSet());
            loops.put(visitor.getClass(), loop);
        }
        Cursor rows = new Cursor() {};
        rows.firstColumns = new int[] {1};
        int last = (int) (end - stream.origin);
        for (int at = (int) (start - stream.origin); at < last; at = (at | Chunk.ROW_MASK) + 1) {
            rows.cells = stream.rows.chunkOf(at);
            loop.run(visitor, null, rows, at & Chunk.ROW_MASK, Math.min(Chunk.ROWS, last - (at & ~Chunk.ROW_MASK)));
        }
    }

    @Override
    public long lost() {
        checkOpen();
        return start - cursor;
    }

    private void checkOpen() {
        guard.checkOpen();
        if (!open) {
            throw CoreError.EXPIRED.because(
                    "The events of " + type.getSimpleName() + " were used after their system's run.",
                    "Copy the events that you need.");
        }
    }
}
