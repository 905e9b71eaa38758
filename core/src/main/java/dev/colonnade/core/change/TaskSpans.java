package dev.colonnade.core.change;

import dev.colonnade.memory.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * Says which task wrote which stretch of one thread's buffer. Tasks are numbered by system, then chunk, and a thread
 * takes them in rising order, so merging the threads' spans by number gives the order of a serial run.
 */
public final class TaskSpans {
    private long[] tasks = new long[8];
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
