package dev.colonnade.core.relation;

import dev.colonnade.memory.IntArray;
import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * Upper bounds of a relation's edit ticks, per 64 slots and per 4,096, so that finding a few edits skips the rest. They
 * only rise, and so hold for whatever a rewind brings back.
 */
final class EditBounds {
    private static final int SHIFT = 6;

    private long[] fine = new long[0];
    private long[] coarse = new long[0];

    void raise(int slot, long tick) {
        int group = slot >>> SHIFT;
        int block = group >>> SHIFT;
        if (block >= coarse.length) {
            int blocks = Math.max(block + 1, 2 * coarse.length);
            fine = Arrays.copyOf(fine, blocks << SHIFT);
            coarse = Arrays.copyOf(coarse, blocks);
        }
        fine[group] = Math.max(fine[group], tick);
        coarse[block] = Math.max(coarse[block], tick);
    }

    /** Visits, in ascending order, the slots whose tick is later than {@code since}. */
    void forEachLater(IntArray ticks, long since, IntConsumer action) {
        for (int block = 0; block < coarse.length; block++) {
            for (int group = block << SHIFT; coarse[block] > since && group >>> SHIFT == block; group++) {
                for (int slot = group << SHIFT; fine[group] > since && slot >>> SHIFT == group; slot++) {
                    if (ticks.getPair(2L * slot) > since) {
                        action.accept(slot);
                    }
                }
            }
        }
    }
}
