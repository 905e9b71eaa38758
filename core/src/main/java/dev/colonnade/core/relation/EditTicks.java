package dev.colonnade.core.relation;

import dev.colonnade.memory.IntArray;
import dev.colonnade.memory.SlabPool;
import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * When each source's edges last changed, kept only once a system asks. Every source has its memory reserved, so that a
 * despawn can note the edges that it cuts without taking any.
 */
public final class EditTicks {
    private static final int SHIFT = 6;

    /** A pair for each slot. */
    private final IntArray ticks;

    // Upper bounds per 64 slots, per 4,096 and of all, so that finding a few edits skips the rest. They only rise, and
    // so hold for whatever a rewind brings back.
    private long[] fine = new long[0];
    private long[] coarse = new long[0];
    private long latest;

    private boolean tracked;

    EditTicks(SlabPool pool) {
        this.ticks = new IntArray(pool);
    }

    /** Starts noting the edits of the edges that these ticks belong to. */
    public void track(EdgeSet edges) {
        if (!tracked) {
            reserveFor(edges);
            tracked = true;
        }
    }

    /** Makes room for the sources of edges that are about to replace the present ones. */
    public void prepareFor(EdgeSet edges) {
        if (tracked) {
            reserveFor(edges);
        }
    }

    public long of(int slot) {
        return ticks.getPair(2L * slot);
    }

    /** Returns a tick that no edit is later than. */
    public long latest() {
        return latest;
    }

    /** Visits, in ascending order, the slots whose tick is later than {@code since}. */
    public void forEachLater(long since, IntConsumer action) {
        for (int block = 0; block < coarse.length; block++) {
            for (int group = block << SHIFT; coarse[block] > since && group >>> SHIFT == block; group++) {
                for (int slot = group << SHIFT; fine[group] > since && slot >>> SHIFT == group; slot++) {
                    if (of(slot) > since) {
                        action.accept(slot);
                    }
                }
            }
        }
    }

    /** Gives the memory back. */
    public void release() {
        ticks.release();
    }

    boolean areTracked() {
        return tracked;
    }

    void reserve(int slot) {
        if (tracked) {
            ticks.reserve(2L * slot);
        }
    }

    void note(int slot, long tick) {
        if (!tracked) {
            return;
        }
        ticks.setPair(2L * slot, tick);
        int group = slot >>> SHIFT;
        int block = group >>> SHIFT;
        if (block >= coarse.length) {
            int blocks = Math.max(block + 1, 2 * coarse.length);
            fine = Arrays.copyOf(fine, blocks << SHIFT);
            coarse = Arrays.copyOf(coarse, blocks);
        }
        fine[group] = Math.max(fine[group], tick);
        coarse[block] = Math.max(coarse[block], tick);
        latest = Math.max(latest, tick);
    }

    /** Keeps a despawned entity's edit from showing on the next one in its slot. */
    void forget(int slot) {
        if (tracked && of(slot) != 0) {
            ticks.setPair(2L * slot, 0);
        }
    }

    void forEachSlot(IntConsumer action) {
        ticks.forEachNonZero(index -> action.accept((int) (index >>> 1)));
    }

    /** Makes sure that {@link #copyFrom} will succeed for the ticks of other edges. */
    void reserveLike(EdgeSet other) {
        ticks.reserveLike(other.edits().ticks);
        if (!other.edits().tracked) {
            prepareFor(other);
        }
    }

    void copyFrom(EditTicks other) {
        ticks.copyFrom(other.ticks);
        tracked |= other.tracked;
    }

    private void reserveFor(EdgeSet edges) {
        edges.forEachSlot(slot -> ticks.reserve(2L * slot));
    }
}
