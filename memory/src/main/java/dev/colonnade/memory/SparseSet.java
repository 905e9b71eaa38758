package dev.colonnade.memory;

import java.util.Objects;

/** A set of non-negative ints with constant-time edits and a dense order. Removal moves the last key into the hole. */
public final class SparseSet {
    /** One more than each key's position, so that zero means absent. */
    private final IntArray positions;

    private final IntArray keys;
    private int size;

    public SparseSet(SlabPool pool) {
        positions = new IntArray(pool);
        keys = new IntArray(pool);
    }

    public int size() {
        return size;
    }

    public int keyAt(int position) {
        return keys.get(Objects.checkIndex(position, size));
    }

    public boolean contains(int key) {
        return positions.get(key) != 0;
    }

    /** Adds a key and says whether it was new. If the budget runs out, the set is unchanged. */
    public boolean add(int key) {
        if (contains(key)) {
            return false;
        }
        positions.reserve(key);
        keys.reserve(size);
        keys.set(size, key);
        positions.set(key, ++size);
        return true;
    }

    public boolean remove(int key) {
        int position = positions.get(key);
        if (position == 0) {
            return false;
        }
        int last = keys.get(--size);
        keys.set(position - 1, last);
        positions.set(last, position);
        positions.set(key, 0);
        return true;
    }

    /** Empties the set in time proportional to its size, and keeps its memory. */
    public void clear() {
        while (size > 0) {
            positions.set(keys.get(--size), 0);
        }
    }

    /** Empties the set and gives its memory back. */
    public void release() {
        positions.release();
        keys.release();
        size = 0;
    }
}
