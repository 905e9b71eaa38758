package dev.colonnade.states.stack;

import dev.colonnade.core.pass.EntityRun;
import dev.colonnade.states.Move;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One thread's lists of a run's entities, one for each state on top, in row order. */
final class StateGroups {
    static final int END = -1;

    /** For each of the run's entities, the next in its list. */
    final int[] next = new int[EntityRun.LONGEST];

    /** What the last update that an {@link Updater} stopped after returned. */
    @Nullable
    Move<?> move;

    /** A list for each state, and last one for the stacks that are empty or have yet to start. */
    private final int[] heads;

    StateGroups(int states) {
        heads = new int[states + 1];
    }

    /** Lists the entities by their top entries. */
    void sort(long[] tops, int count) {
        Arrays.fill(heads, END);
        for (int i = count - 1; i >= 0; i--) {
            long top = tops[i];
            int list = Entry.phase(top) == Entry.STEADY && top != Entry.EMPTY ? Entry.state(top) : heads.length - 1;
            next[i] = heads[list];
            heads[list] = i;
        }
    }

    int first(int list) {
        return heads[list];
    }
}
