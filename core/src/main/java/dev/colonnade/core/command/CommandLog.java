package dev.colonnade.core.command;

import dev.colonnade.core.type.PackedValues;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Recorded commands, as columns in pages that are used again. Neighbours of one kind and subject form a run, of which
 * only the first has those written down. The subject is the plan of the components, a class, a relation,
 * or what packing the components threw.
 */
final class CommandLog {
    static final int PAGE_SHIFT = 8;
    static final int PAGE_SIZE = 1 << PAGE_SHIFT;
    static final int PAGE_MASK = PAGE_SIZE - 1;

    /** Consecutive commands. No run crosses its edge. */
    static final class Page {
        final long[] entities = new long[PAGE_SIZE];
        final PackedValues values;

        // Set at the start of each run.
        final @Nullable Command[] kinds = new Command[PAGE_SIZE];
        final @Nullable Object[] subjects = new Object[PAGE_SIZE];
        final int[] valueStarts = new int[PAGE_SIZE];

        // Empty until a command needs them.
        @Nullable
        Object[] callbacks = {};

        long[] targets = {};

        private Page(int words) {
            values = new PackedValues(words);
        }

        /** Returns the end of the run that starts at a command, or {@code limit} if that comes first. */
        int endOfRun(int start, int limit) {
            int end = start + 1;
            while (end < limit && kinds[end] == null) {
                end++;
            }
            return end;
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
        for (int start = size - 1, end = size; end > from; start--) {
            Command runKind = pageOf(start).kinds[start & PAGE_MASK];
            for (int i = end - 1; runKind == Command.SPAWN && i >= Math.max(start, from); i--) {
                action.accept(pageOf(i).entities[i & PAGE_MASK]);
            }
            end = runKind == null ? end : start;
        }
    }

    void clear() {
        for (int first = 0; first < size; first += PAGE_SIZE) {
            Page used = pageOf(first);
            int count = Math.min(size - first, PAGE_SIZE);
            Arrays.fill(used.kinds, 0, count, null);
            Arrays.fill(used.subjects, 0, count, null);
            Arrays.fill(used.callbacks, 0, Math.min(count, used.callbacks.length), null);
            used.values.truncate(0);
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
        last.kinds[size & PAGE_MASK] = newKind;
        last.subjects[size & PAGE_MASK] = newSubject;
        last.valueStarts[size & PAGE_MASK] = last.values.size();
        page = last;
        kind = newKind;
        subject = newSubject;
        return last;
    }
}
