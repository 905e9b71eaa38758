package dev.colonnade.core.command;

import dev.colonnade.core.type.PackedValues;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Recorded commands, as columns in pages that are used again. Neighbours of one kind and subject form a run,
 * for which those are written down once. The subject is the plan of the components, a class, a relation, or what packing
 * the components threw.
 */
final class CommandLog {
    static final int PAGE_SHIFT = 8;
    static final int PAGE_SIZE = 1 << PAGE_SHIFT;
    static final int PAGE_MASK = PAGE_SIZE - 1;

    /** Consecutive commands. No run crosses its edge. */
    static final class Page {
        final long[] entities = new long[PAGE_SIZE];
        final PackedValues values;

        // By run. Each ends where the next starts.
        int runs;
        int[] starts = new int[2];
        Command[] kinds = new Command[2];

        @Nullable
        Object[] subjects = new Object[2];

        int[] valueStarts = new int[2];

        // Empty until a command needs them.
        @Nullable
        Object[] callbacks = {};

        long[] targets = {};

        private Page(int words) {
            values = new PackedValues(words);
        }

        /** Returns the run of a command. */
        int runOf(int command) {
            int found = Arrays.binarySearch(starts, 0, runs, command);
            return found >= 0 ? found : -found - 2;
        }

        /** Returns the end of a run, or {@code limit} if that comes first. */
        int endOf(int run, int limit) {
            return run + 1 < runs ? Math.min(starts[run + 1], limit) : limit;
        }

        private void startRun(int start, Command kind, @Nullable Object subject) {
            if (runs == starts.length) {
                starts = Arrays.copyOf(starts, 2 * runs);
                kinds = Arrays.copyOf(kinds, 2 * runs);
                subjects = Arrays.copyOf(subjects, 2 * runs);
                valueStarts = Arrays.copyOf(valueStarts, 2 * runs);
            }
            starts[runs] = start;
            kinds[runs] = kind;
            subjects[runs] = subject;
            valueStarts[runs++] = values.size();
        }
    }

    private final List<Page> pages = new ArrayList<>();
    private int size;

    // The last command's page, and its run unless that has been ended.
    private @Nullable Page page;
    private @Nullable Command kind;
    private @Nullable Object subject;

    int size() {
        return size;
    }

    @Nullable
    Object lastSubject() {
        return subject;
    }

    Page pageOf(int command) {
        return pages.get(command >>> PAGE_SHIFT);
    }

    /** Adds a command, and returns its page, to whose values the caller appends the command's. */
    Page add(Command newKind, @Nullable Object newSubject, long entity) {
        int index = size & PAGE_MASK;
        Page last = page;
        if (last == null || index == 0 || newKind != kind || newSubject != subject) {
            last = startRun(newKind, newSubject);
        }
        last.entities[index] = entity;
        size++;
        return last;
    }

    /** Gives the last command the user's function. */
    void setCallback(Object callback) {
        Page last = pageOf(size - 1);
        if (last.callbacks.length == 0) {
            last.callbacks = new Object[PAGE_SIZE];
        }
        last.callbacks[(size - 1) & PAGE_MASK] = callback;
    }

    /** Gives the last command its second entity. */
    void setTarget(long target) {
        Page last = pageOf(size - 1);
        if (last.targets.length == 0) {
            last.targets = new long[PAGE_SIZE];
        }
        last.targets[(size - 1) & PAGE_MASK] = target;
    }

    /** Makes the next command start a run, so that playback can start there. */
    void endRun() {
        kind = null;
    }

    /** Tells the handles that spawns claimed, backwards, so that freed slots are used again in their old order. */
    void forEachClaim(int from, LongConsumer action) {
        for (int first = (size - 1) & ~PAGE_MASK; first >= 0 && first + PAGE_SIZE > from; first -= PAGE_SIZE) {
            Page used = pageOf(first);
            for (int run = used.runs - 1; run >= 0; run--) {
                int start = Math.max(used.starts[run], from - first);
                int end = used.endOf(run, Math.min(size - first, PAGE_SIZE));
                for (int i = end - 1; used.kinds[run] == Command.SPAWN && i >= start; i--) {
                    action.accept(used.entities[i]);
                }
            }
        }
    }

    void clear() {
        for (int first = 0; first < size; first += PAGE_SIZE) {
            Page used = pageOf(first);
            Arrays.fill(used.subjects, 0, used.runs, null);
            Arrays.fill(used.callbacks, 0, Math.min(size - first, used.callbacks.length), null);
            used.values.truncate(0);
            used.runs = 0;
        }
        size = 0;
        subject = null;
    }

    /** Lets go of the pages that are not in use. */
    void shrink() {
        pages.subList((size + PAGE_MASK) >>> PAGE_SHIFT, pages.size()).clear();
        page = null;
    }

    private Page startRun(Command newKind, @Nullable Object newSubject) {
        if (size >>> PAGE_SHIFT == pages.size()) {
            pages.add(new Page(pages.isEmpty() ? 0 : pages.getLast().values.size()));
        }
        Page last = pageOf(size);
        last.startRun(size & PAGE_MASK, newKind, newSubject);
        page = last;
        kind = newKind;
        subject = newSubject;
        return last;
    }
}
