package dev.colonnade.core.change;

import dev.colonnade.memory.ByteStack;
import dev.colonnade.memory.LongArray;
import dev.colonnade.memory.Raw;
import dev.colonnade.memory.SlabPool;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;

/**
 * The old contents of the words that one thread's systems wrote outside the tables. An entry is some words, their slots
 * and their number, so that the journal can be walked backwards.
 */
public final class WordJournal {
    private static final int PAIR_BYTES = Long.BYTES + Integer.BYTES;

    private static final int COUNT_BYTES = Integer.BYTES;

    private final ScratchMeter meter;
    private final ByteStack bytes;
    private final List<SystemState> systemStates = new ArrayList<>();
    private final List<LongArray> arrays = new ArrayList<>();

    WordJournal(SlabPool pool, ScratchMeter meter) {
        this.meter = meter;
        this.bytes = new ByteStack(pool);
    }

    /** Saves a word, or throws and saves nothing. */
    public void save(SystemState systemState, LongArray array, int slot) {
        long at = open(systemState, array, 1);
        Raw.setLong(bytes.segment(), at, array.get(slot));
        Raw.setInt(bytes.segment(), at + Long.BYTES, slot);
    }

    /** Saves the words of up to a chunk's entities, or throws and saves nothing. */
    public void save(SystemState systemState, LongArray array, int[] slots, long[] words, int count) {
        long at = open(systemState, array, count);
        MemorySegment.copy(words, 0, bytes.segment(), ValueLayout.JAVA_LONG_UNALIGNED, at, count);
        MemorySegment.copy(
                slots, 0, bytes.segment(), ValueLayout.JAVA_INT_UNALIGNED, at + (long) count * Long.BYTES, count);
    }

    /** Puts back what one system wrote, and keeps the entries for the others. */
    void undo(SystemState systemState) {
        long mark = bytes.mark();
        for (int entry = systemStates.size() - 1; entry >= 0; entry--) {
            int countAt = bytes.pop(COUNT_BYTES);
            int count = Raw.getInt(bytes.segment(), countAt);
            long at = bytes.pop(count * PAIR_BYTES);
            for (long i = 0; systemStates.get(entry) == systemState && i < count; i++) {
                int slot = Raw.getInt(bytes.segment(), at + (long) count * Long.BYTES + i * Integer.BYTES);
                long word = Raw.getLong(bytes.segment(), at + i * Long.BYTES);
                // A word that was never written may have no page, and there may be no memory for one.
                if (arrays.get(entry).get(slot) != word) {
                    arrays.get(entry).put(slot, word);
                }
            }
        }
        bytes.truncate(mark);
    }

    void clear() {
        if (!systemStates.isEmpty()) {
            systemStates.clear();
            arrays.clear();
            bytes.clear();
        }
    }

    void release() {
        clear();
        bytes.release();
    }

    private long open(SystemState systemState, LongArray array, int count) {
        meter.charge(systemState, (long) count * PAIR_BYTES + COUNT_BYTES);
        long at = bytes.push(count * PAIR_BYTES + COUNT_BYTES);
        Raw.setInt(bytes.segment(), at + (long) count * PAIR_BYTES, count);
        systemStates.add(systemState);
        arrays.add(array);
        return at;
    }
}
