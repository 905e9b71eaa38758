package dev.colonnade.states.stack;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.attachment.EntityWords;
import dev.colonnade.core.attachment.WorldAttachments;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;

/** One machine's entries. The tops have an array to themselves, which is all that a quiet tick touches. */
final class Stacks {
    final EntityWords tops;

    /** The suspended entries by level, from the bottom. */
    final EntityWords[] covered;

    private final List<EntityWords> all;

    Stacks(WorldAttachments attachments, int depth) {
        tops = attachments.newWords();
        covered = new EntityWords[depth - 1];
        Arrays.setAll(covered, _ -> attachments.newWords());
        all = Stream.concat(Stream.of(tops), Stream.of(covered)).toList();
    }

    /** Returns an entity's top entry. What an earlier holder of the slot left behind counts as a new stack. */
    long top(long handle) {
        long top = tops.get((int) handle);
        return Entry.phase(top) == Entry.REMOVED && top != Entry.removed(handle) ? Entry.NEW : top;
    }

    /** Keeps an unwound stack from being used. It cannot fail, since despawning is the way out of a full budget. */
    void markRemoved(long handle) {
        try {
            tops.overwrite((int) handle, Entry.removed(handle));
        } catch (ColonnadeException _) {
            // Without a page the stack never started, and it cannot start for as long as there is none.
        }
    }

    /** Returns the entry that popping a top would uncover. */
    long below(long handle, long top) {
        return Entry.depth(top) == 1 ? Entry.EMPTY : covered[Entry.depth(top) - 2].get((int) handle);
    }

    /** Returns an entity's entries from the bottom up. */
    long[] entries(long handle, long top) {
        long[] entries = new long[Entry.depth(top)];
        Arrays.setAll(entries, level -> level == entries.length - 1 ? top : covered[level].get((int) handle));
        return entries;
    }

    /** Makes sure that a stack of some depth can be {@link #set}. */
    void reserve(long handle, int depth) {
        all.subList(0, Math.max(1, depth)).forEach(words -> words.reserve((int) handle));
    }

    /** Replaces a stack, for good, by some of a list's entries. */
    void set(long handle, LongArrayList entries, int first, int depth) {
        tops.overwrite((int) handle, depth == 0 ? Entry.EMPTY : entries.get(first + depth - 1));
        for (int level = 0; level < depth - 1; level++) {
            covered[level].overwrite((int) handle, entries.get(first + level));
        }
    }

    /** Makes sure that {@link #copyFrom} will succeed. */
    void reserveLike(Stacks other) {
        IntStream.range(0, all.size()).forEach(i -> all.get(i).reserveLike(other.all.get(i)));
    }

    void copyFrom(Stacks other) {
        IntStream.range(0, all.size()).forEach(i -> all.get(i).copyFrom(other.all.get(i)));
    }

    /** Makes every stack new, and keeps what was reserved. */
    void clear() {
        tops.clear();
    }

    void release() {
        all.forEach(EntityWords::release);
    }
}
