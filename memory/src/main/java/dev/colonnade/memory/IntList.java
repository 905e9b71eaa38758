package dev.colonnade.memory;

import java.util.Arrays;
import java.util.Objects;

/**
 * A growing list of {@code int} on the heap, for the code that every program runs. Eclipse Collections' jars are signed,
 * and loading the first of its classes takes longer than all the rest of creating a world.
 */
public final class IntList {
    private int[] items;
    private int size;

    public IntList(int... first) {
        items = first.clone();
        size = first.length;
    }

    public int size() {
        return size;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public int get(int index) {
        return items[Objects.checkIndex(index, size)];
    }

    public int getLast() {
        return get(size - 1);
    }

    public void set(int index, int value) {
        items[Objects.checkIndex(index, size)] = value;
    }

    public void add(int value) {
        if (size == items.length) {
            items = Arrays.copyOf(items, size + (size >> 1) + 8);
        }
        items[size++] = value;
    }

    public void addAll(int... values) {
        for (int value : values) {
            add(value);
        }
    }

    /** Adds an array's first elements. */
    public void addSome(int[] values, int count) {
        if (size + count > items.length) {
            items = Arrays.copyOf(items, Math.max(size + count, size + (size >> 1)));
        }
        System.arraycopy(values, 0, items, size, count);
        size += count;
    }

    /** Returns the array behind the list, for bulk reads. It may be longer, and is replaced when the list grows. */
    public int[] array() {
        return items;
    }

    public int removeLast() {
        int last = getLast();
        size--;
        return last;
    }

    public void clear() {
        size = 0;
    }

    public int[] toArray() {
        return Arrays.copyOf(items, size);
    }
}
