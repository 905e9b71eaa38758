package dev.colonnade.core.propagation;

import java.util.Arrays;

/** A growing array of slots or positions, open to bulk operations. It keeps its room from frame to frame. */
final class SlotList {
    int[] items = new int[8];
    int size;

    void add(int item) {
        reserve(1);
        items[size++] = item;
    }

    void reserve(int more) {
        if (size + more > items.length) {
            items = Arrays.copyOf(items, Math.max(size + more, size + (size >> 1)));
        }
    }
}
