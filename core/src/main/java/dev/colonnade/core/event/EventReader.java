package dev.colonnade.core.event;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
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
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;
import org.eclipse.collections.impl.set.mutable.primitive.LongHashSet;

/** One system's place in a stream, and its view of the events since its last run. */
public final class EventReader<T> implements Events<T> {
    private static final Callback VISIT = Callback.of(Consumer.class, Callback.Style.VISIT_EVENT);

    /** A checkpoint's copy of a reader's place. */
    public record Place(long cursor, long seenUntil, KeptRemovals kept) {}

    public final EventStream stream;

    /** Whether the stream must keep all of this reader's events at the end of this frame, whatever its capacity. */
    public boolean waiting;

    /** The sequence number of the first event that no successful run has seen. */
    long cursor;

    /** Where the stream ended after the last frame in which the system ran. It may know of any entity removed before. */
    private long seenUntil;

    private boolean ranThisFrame;

    /** The removals that are older than the stream's. */
    private KeptRemovals kept = new KeptRemovals();

    /** What rewinds have taken away. It is no part of a checkpoint, which must replay without it. */
    private KeptRemovals vanished = new KeptRemovals();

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
        ranThisFrame = true;
        kept.slots.clear();
        vanished.slots.clear();
    }

    public void close(boolean succeeded) {
        open = false;
        if (succeeded) {
            cursor = end;
            if (beforeStream() > 0) {
                kept = new KeptRemovals();
                forgetVanished();
            }
        }
    }

    /** Returns how many events were lost that nobody agreed to lose, and counts them as reported. */
    public long takeUnexpectedLoss() {
        if (stream.overflow != EventStream.Overflow.FAIL || cursor >= stream.oldest) {
            return 0;
        }
        long lost = stream.oldest - cursor;
        cursor = stream.oldest;
        return lost;
    }

    public Place place() {
        return new Place(cursor, seenUntil, kept.copy());
    }

    public void moveTo(Place place) {
        cursor = place.cursor();
        seenUntil = place.seenUntil();
        kept = place.kept().copy();
    }

    /** Moves to a sequence number, with nothing before it left to read. */
    public void moveTo(long sequence) {
        moveTo(new Place(sequence, sequence, new KeptRemovals()));
    }

    /** Returns what this reader of removals would have to read if the entities that have the type all lost it now. */
    public KeptRemovals unreadWith(LongArrayList holders) {
        KeptRemovals all = vanished.copy();
        all.addAll(kept);
        copyNotices(stream.end(), all);
        holders.each(all::add);
        return all;
    }

    /** Announces removals after a restore has emptied the stream. */
    public void announce(KeptRemovals removals) {
        kept = removals;
        forgetVanished();
    }

    /** Announces, once each, those of the removals from before a rewind whose entities now lack the type. */
    public void announceVanished(KeptRemovals before, LongPredicate hasType) {
        forgetVanished();
        LongHashSet told = new LongHashSet(unreadWith(new LongArrayList(0)).handles);
        vanished = before.filter(handle -> !hasType.test(handle) && told.add(handle));
    }

    public void forgetVanished() {
        vanished = new KeptRemovals();
    }

    /** Ends a frame, after which the stream will have nothing before a sequence number. */
    void endFrame(long oldest) {
        if (ranThisFrame) {
            seenUntil = stream.end();
        }
        ranThisFrame = false;
        waiting = false;
        if (stream.overflow == EventStream.Overflow.KEEP_SEEN && cursor < oldest) {
            copyNotices(oldest, kept);
            cursor = oldest;
        }
    }

    /** Returns how many events the current run sees, or 0 between runs. */
    public long openCount() {
        return open ? beforeStream() + end - start : 0;
    }

    @Override
    public int size() {
        checkOpen();
        return (int) openCount();
    }

    @Override
    public boolean isEmpty() {
        return size() == 0;
    }

    @Override
    public Iterator<T> iterator() {
        int count = size();
        return new Iterator<>() {
            private int index;

            @Override
            public boolean hasNext() {
                return index < count;
            }

            @Override
            public T next() {
                if (index == count) {
                    throw new NoSuchElementException();
                }
                return get(index++);
            }
        };
    }

    @Override
    public T get(int index) {
        if (Objects.checkIndex(index, size()) >= beforeStream()) {
            return type.cast(read(start + index - beforeStream()));
        }
        int inKept = index - vanished.handles.size();
        return type.cast(Entity.fromLong(inKept < 0 ? vanished.handles.get(index) : kept.handles.get(inKept)));
    }

    @Override
    public void forEach(Consumer<? super T> visitor) {
        if (isEmpty()) {
            return;
        }
        for (int index = 0; index < beforeStream(); index++) {
            visitor.accept(get(index));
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
        return start - cursor + kept.dropped;
    }

    private int beforeStream() {
        return vanished.handles.size() + kept.handles.size();
    }

    private Object read(long sequence) {
        int row = (int) (sequence - stream.origin);
        return stream.layout.codec().read(stream.rows.chunkOf(row), 1, row & Chunk.ROW_MASK);
    }

    private void copyNotices(long until, KeptRemovals sink) {
        for (long at = cursor; at < until; at++) {
            long handle = ((Entity) read(at)).toLong();
            if (at < seenUntil) {
                sink.handles.add(handle);
            } else {
                sink.add(handle);
            }
        }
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
