package dev.colonnade.states.stack;

import dev.colonnade.core.spi.Annex;
import dev.colonnade.core.spi.EntityWords;
import java.util.Arrays;
import java.util.stream.Stream;

/** One machine's entries. The tops have an array to themselves, which is all that a quiet tick touches. */
final class Stacks {
    final EntityWords tops;

    /** The suspended entries by level, from the bottom. */
    final EntityWords[] covered;

    Stacks(Annex annex, int depth) {
        tops = annex.newWords();
        covered = new EntityWords[depth - 1];
        Arrays.setAll(covered, _ -> annex.newWords());
    }

    /** Returns an entity's top entry. What an earlier holder of the slot left behind counts as a new stack. */
    long top(long handle) {
        long top = tops.get((int) handle);
        return Entry.phase(top) == Entry.REMOVED && top != Entry.removed(handle) ? Entry.NEW : top;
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

    void release() {
        tops.release();
        Stream.of(covered).forEach(EntityWords::release);
    }
}
