package dev.colonnade.core.propagation;

import java.util.Arrays;

/** A growing array whose loops read it directly. It keeps its room, so that a steady frame allocates nothing. */
final class IntList {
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
