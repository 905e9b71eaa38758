package dev.colonnade.core.event;

import dev.colonnade.core.change.SystemState;
import dev.colonnade.core.change.TaskSpans;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Publishes the buffers that one group of systems wrote to, in the order of a serial run. */
public final class Publisher {
    private static final Comparator<EventBuffer> BY_STREAM = (a, b) -> Integer.compare(a.stream.id, b.stream.id);

    /** The buffers in use, which workers add to under this object's lock. */
    private final List<EventBuffer> written = new ArrayList<>();

    private final List<EventBuffer> sameStream = new ArrayList<>();

    public synchronized void noteWritten(EventBuffer buffer) {
        written.add(buffer);
    }

    /** Makes room for a system's events and for those of the systems before it, or throws. */
    public void reserve(SystemState systemState) {
        // One request for each stream, in order of id, so that the pool's state does not depend on the threads.
        written.sort(BY_STREAM);
        int total = 0;
        for (int i = 0; i < written.size(); i++) {
            EventBuffer buffer = written.get(i);
            total += buffer.spans.total(systemState, buffer.size());
            if (i + 1 == written.size() || written.get(i + 1).stream != buffer.stream) {
                buffer.stream.rows.reserve(buffer.stream.pending + total);
                buffer.stream.pending += total;
                total = 0;
            }
        }
    }

    /** Publishes the events of the systems that have not failed, and empties the buffers. */
    public void publish() {
        publish(null);
    }

    /** In a world with identities, a receiver can be given the events in place of their streams. */
    public void publish(@Nullable Consumer<TaskSpans.Entry<EventBuffer>> receiver) {
        while (!written.isEmpty()) {
            EventStream stream = written.getLast().stream;
            for (int i = written.size() - 1; i >= 0; i--) {
                if (written.get(i).stream == stream) {
                    sameStream.add(written.remove(i));
                }
            }
            merge(stream, receiver);
        }
    }

    private void merge(EventStream stream, @Nullable Consumer<TaskSpans.Entry<EventBuffer>> receiver) {
        if (sameStream.getFirst().isOrderedByIdentity()) {
            for (var event : TaskSpans.byIssuer(sameStream, buffer -> buffer.spans, EventBuffer::size)) {
                if (receiver == null) {
                    stream.publish(event.buffer().rows, event.position(), event.position() + 1);
                } else {
                    receiver.accept(event);
                }
            }
        } else if (sameStream.size() == 1
                && sameStream.getFirst().canTrade()
                && stream.rows.size() == 0
                && sameStream.getFirst().spans.allSucceeded()) {
            sameStream.getFirst().trade();
            sameStream.getFirst().spans.clear();
        }
        for (int next; (next = TaskSpans.earliest(sameStream, buffer -> buffer.spans)) >= 0; ) {
            EventBuffer buffer = sameStream.get(next);
            if (!buffer.spans.systemState().failed) {
                stream.publish(buffer.rows, buffer.spans.start(), buffer.spans.end(buffer.size()));
            }
            buffer.spans.advance();
        }
        stream.pending = 0;
        while (!sameStream.isEmpty()) {
            EventBuffer buffer = sameStream.removeLast();
            buffer.rows.truncate(0);
            buffer.spans.clear();
        }
    }
}
