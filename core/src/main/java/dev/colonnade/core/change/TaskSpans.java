package dev.colonnade.core.change;

import dev.colonnade.memory.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToIntFunction;

/**
 * Says which task wrote which stretch of one thread's buffer. Tasks are numbered by system, then chunk, and a thread
 * takes them in rising order, so merging the threads' spans by number gives the order of a serial run.
 */
public final class TaskSpans {
    /** A command or an event, and the key of the entity for which its system issued it. */
    public record Entry<B>(SystemState system, long issuer, B buffer, int position) {}

    private long[] tasks = new long[8];

    /** By position in the buffer. It is used only in a world with identities. */
    private long[] issuers = {};

    private final IntList starts = new IntList();
    private final List<SystemState> systemStates = new ArrayList<>();
    private long current = -1;
    private int next;

    /** Returns the position, among buffers, of the one whose next span comes first, or -1 if all are used up. */
    public static <B> int earliest(List<B> buffers, Function<B, TaskSpans> spansOf) {
        int best = -1;
        long bestTask = Long.MAX_VALUE;
        for (int i = 0; i < buffers.size(); i++) {
            TaskSpans spans = spansOf.apply(buffers.get(i));
            if (spans.next < spans.starts.size() && spans.tasks[spans.next] < bestTask) {
                best = i;
                bestTask = spans.tasks[spans.next];
            }
        }
        return best;
    }

    /** Uses the spans up, and lists what the successful systems wrote: by system, then by issuer, then as written. */
    public static <B> List<Entry<B>> byIssuer(
            List<B> buffers, Function<B, TaskSpans> spansOf, ToIntFunction<B> sizeOf) {
        List<Entry<B>> entries = new ArrayList<>();
        for (int next; (next = earliest(buffers, spansOf)) >= 0; ) {
            B buffer = buffers.get(next);
            TaskSpans spans = spansOf.apply(buffer);
            SystemState system = spans.systemState();
            for (int at = spans.start(), end = spans.end(sizeOf.applyAsInt(buffer)); at < end && !system.failed; at++) {
                entries.add(new Entry<>(system, spans.issuers[at], buffer, at));
            }
            spans.advance();
        }
        for (int from = 0, to = 0; from < entries.size(); from = to) {
            SystemState system = entries.get(from).system();
            while (to < entries.size() && entries.get(to).system().equals(system)) {
                to++;
            }
            if (system.perEntity) {
                entries.subList(from, to).sort(Comparator.comparingLong(Entry::issuer));
            }
        }
        return entries;
    }

    public void noteIssuer(int position, long key) {
        if (position >= issuers.length) {
            issuers = Arrays.copyOf(issuers, 2 * position + 8);
        }
        issuers[position] = key;
    }

    public boolean isAt(long task) {
        return task == current;
    }

    public boolean isEmpty() {
        return starts.isEmpty();
    }

    public boolean allSucceeded() {
        for (int span = 0; span < systemStates.size(); span++) {
            if (systemStates.get(span).failed) {
                return false;
            }
        }
        return true;
    }

    /** Starts a task's span at a position of the buffer. */
    public void open(long task, SystemState systemState, int position) {
        if (starts.size() == tasks.length) {
            tasks = Arrays.copyOf(tasks, 2 * tasks.length);
        }
        tasks[starts.size()] = task;
        starts.add(position);
        systemStates.add(systemState);
        current = task;
    }

    /** Returns the system of the next span. */
    public SystemState systemState() {
        return systemStates.get(next);
    }

    public int start() {
        return starts.get(next);
    }

    public int end(int bufferSize) {
        return end(next, bufferSize);
    }

    public void advance() {
        next++;
    }

    /** Returns how much of the buffer a system wrote. */
    public int total(SystemState systemState, int bufferSize) {
        int total = 0;
        for (int span = 0; span < starts.size(); span++) {
            total += systemState.equals(systemStates.get(span)) ? end(span, bufferSize) - starts.get(span) : 0;
        }
        return total;
    }

    public void clear() {
        starts.clear();
        systemStates.clear();
        current = -1;
        next = 0;
    }

    private int end(int span, int bufferSize) {
        return span + 1 < starts.size() ? starts.get(span + 1) : bufferSize;
    }
}
