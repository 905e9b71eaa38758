package dev.colonnade.core.attachment;

import dev.colonnade.core.change.SystemState;
import dev.colonnade.core.system.ThreadContext;
import dev.colonnade.memory.LongArray;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** A long per entity slot, off the heap and zero until written. A failed system's writes are undone. */
public final class EntityWords {
    public final LongArray array;

    EntityWords(LongArray array) {
        this.array = array;
    }

    public long get(int slot) {
        return array.get(slot);
    }

    /** Writes a word for the system that a thread is running, if any. Two threads must not share a slot. */
    public void set(@Nullable ThreadContext threadContext, int slot, long word) {
        if (threadContext != null) {
            SystemState systemState = threadContext.access.systemState;
            if (systemState != null && systemState.undoesWrites) {
                threadContext.access.journal.words.save(systemState, array, slot);
            }
        }
        overwrite(slot, word);
    }

    /** Writes a word that has been journalled, or that nothing could roll back. */
    public void overwrite(int slot, long word) {
        array.put(slot, word);
    }

    /** Makes sure that a write to a slot, outside a system, will succeed. */
    public void reserve(int slot) {
        array.reserve(slot);
    }

    /** Returns the memory of a slot's word, for a loop that overwrites many words in one page. */
    public MemorySegment pageOf(int slot) {
        return array.reserve(slot);
    }

    /** Returns where a slot's word is in its page. */
    public static long offsetOf(int slot) {
        return LongArray.offsetOf(slot);
    }

    public static boolean samePage(int a, int b) {
        return LongArray.sharePage(a, b);
    }

    /** Makes sure that {@link #copyFrom} will succeed. */
    public void reserveLike(EntityWords other) {
        array.reserveLike(other.array);
    }

    public void copyFrom(EntityWords other) {
        array.reserveLike(other.array);
        array.copyFrom(other.array);
    }

    /** Makes every word zero, and keeps what was reserved. */
    public void clear() {
        array.clear();
    }

    /** Makes every word zero, and gives the memory back. */
    public void release() {
        array.release();
    }
}
