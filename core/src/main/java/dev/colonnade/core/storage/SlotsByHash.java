package dev.colonnade.core.storage;

import dev.colonnade.memory.IntArray;
import dev.colonnade.memory.SlabPool;

/**
 * An off-heap hash table with a list of slots for each hash. A slot is in at most one list. Adding and removing take
 * constant time, however many slots share a hash. Other threads may walk the lists while one removes slots.
 */
final class SlotsByHash {
    static final int END = -1;

    /** Links hold a slot plus this, so that 0 means unused and 1 the end of a list. */
    private static final int BIAS = 2;

    /** For each entry, its hash and a link to its first slot. An entry keeps its hash when its list empties. */
    private final IntArray entries;

    /** For each slot, a link to the next, and one to the previous or, for the first, its entry's complement. */
    private final IntArray links;

    private int mask;
    private long room;

    SlotsByHash(SlabPool pool) {
        entries = new IntArray(pool);
        links = new IntArray(pool);
    }

    /** Empties the table, and sizes it so that some slots fill at most half of it. */
    void reset(int slots) {
        release();
        long capacity = Long.highestOneBit(4L * Math.max(slots, 8) - 1);
        entries.reserveUpTo(2 * capacity);
        mask = (int) (capacity - 1);
        room = capacity / 4 * 3;
    }

    void release() {
        entries.release();
        links.release();
        room = 0;
    }

    /** Returns whether the table must be reset before it takes another slot. */
    boolean isFull() {
        return room == 0;
    }

    int first(int hash) {
        return Math.max(entries.get(2L * find(hash) + 1) - BIAS, END);
    }

    int next(int slot) {
        return links.get(2L * slot) - BIAS;
    }

    /** Moves a slot to the list of a hash. */
    void put(int slot, int hash) {
        links.reserve(2L * slot);
        remove(slot);
        int entry = find(hash);
        if (entries.get(2L * entry + 1) == 0) {
            room--;
            entries.set(2L * entry, hash);
        }
        int next = Math.max(entries.get(2L * entry + 1) - BIAS, END);
        links.set(2L * slot, next + BIAS);
        links.set(2L * slot + 1, ~entry);
        if (next != END) {
            links.set(2L * next + 1, slot + BIAS);
        }
        entries.set(2L * entry + 1, slot + BIAS);
    }

    /** The slot keeps its link to the next, for a thread whose walk has reached it. */
    void remove(int slot) {
        int previous = links.get(2L * slot + 1);
        if (previous == 0) {
            return;
        }
        int next = next(slot);
        if (previous < 0) {
            entries.set(2L * ~previous + 1, next + BIAS);
        } else {
            links.set(2L * (previous - BIAS), next + BIAS);
        }
        if (next != END) {
            links.set(2L * next + 1, previous);
        }
        links.set(2L * slot + 1, 0);
    }

    /** Returns the entry of a hash, or the unused one where it belongs. */
    private int find(int hash) {
        int entry = hash & mask;
        while (entries.get(2L * entry + 1) != 0 && entries.get(2L * entry) != hash) {
            entry = (entry + 1) & mask;
        }
        return entry;
    }
}
