package dev.colonnade.core.storage;

import dev.colonnade.memory.IntArray;
import dev.colonnade.memory.LongArray;

/** Finds the rows of many handles, which come in any order. */
public final class RowFinder {
    /** From this many on, sorting them costs less than a cache miss for each. */
    private static final int WORTH_SORTING = 16_384;

    private final Storage storage;
    private final SlotSet slots = new SlotSet();
    private final long[] batch = new long[Chunk.ROWS];
    private final int[] locations = new int[Chunk.ROWS];

    public RowFinder(Storage storage) {
        this.storage = storage;
    }

    /** Adds the rows of the living among a list's first handles, whose generations are also given by slot. */
    public void addRows(LongArray handles, int count, IntArray generations, RowSet rows) {
        for (int first = 0; first < count; first += batch.length) {
            int some = Math.min(batch.length, count - first);
            handles.read(first, some, batch);
            if (count < WORTH_SORTING) {
                addEach(some, rows);
            } else {
                sort(some);
            }
        }
        slots.drain((first, distances, some) -> {
            storage.entities.locationsOf(first, distances, some, generations, locations);
            for (int i = 0; i < some; i++) {
                add(locations[i], first + distances[i], rows);
            }
        });
    }

    private void addEach(int count, RowSet rows) {
        // With nothing else in the loop, the processor overlaps its cache misses.
        for (int i = 0; i < count; i++) {
            locations[i] = storage.entities.locationOf(batch[i]);
        }
        for (int i = 0; i < count; i++) {
            add(locations[i], (int) batch[i], rows);
        }
    }

    private void sort(int count) {
        int known = storage.entities.slots();
        for (int i = 0; i < count; i++) {
            if ((int) batch[i] < known) {
                slots.add((int) batch[i]);
            }
        }
    }

    private void add(int location, int slot, RowSet rows) {
        if (location >= 0) {
            rows.add(storage.chunks.at(location), location & Chunk.ROW_MASK, slot);
        }
    }
}
