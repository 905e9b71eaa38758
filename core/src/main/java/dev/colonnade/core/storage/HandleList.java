package dev.colonnade.core.storage;

import dev.colonnade.core.Entity;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.Objects;
import java.util.RandomAccess;

/** Handles that users cannot change, kept as runs of consecutive ones, so that millions of new ones need no heap. */
public final class HandleList extends AbstractList<Entity> implements RandomAccess {
    private long[] firstHandles = new long[1];
    private int[] firstPositions = new int[1];
    private int runs;
    private int size;
    private long last;

    public void append(long handle) {
        if (runs == 0 || handle != last + 1) {
            if (runs == firstHandles.length) {
                firstHandles = Arrays.copyOf(firstHandles, 2 * runs);
                firstPositions = Arrays.copyOf(firstPositions, 2 * runs);
            }
            firstHandles[runs] = handle;
            firstPositions[runs++] = size;
        }
        last = handle;
        size++;
    }

    @Override
    public Entity get(int position) {
        int found = Arrays.binarySearch(firstPositions, 0, runs, Objects.checkIndex(position, size));
        int run = found >= 0 ? found : -found - 2;
        return Entity.fromLong(firstHandles[run] + position - firstPositions[run]);
    }

    @Override
    public int size() {
        return size;
    }
}
