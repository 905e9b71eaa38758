package dev.colonnade.core.change;

import dev.colonnade.core.storage.WordArray;
import dev.colonnade.memory.ByteStack;
import dev.colonnade.memory.Raw;
import dev.colonnade.memory.SlabPool;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The old contents of the words that one thread's systems wrote outside the tables. */
public final class WordJournal {
    private static final int ENTRY_BYTES = Long.BYTES + Integer.BYTES;

    /** The entries from {@code start} up to the next run's, which one system saved from one array. */
    private record Run(Actor actor, WordArray array, long start) {}

    private final ByteStack bytes;
    private final List<Run> runs = new ArrayList<>();
    private @Nullable Actor lastActor;
    private @Nullable WordArray lastArray;
    private long entries;

    WordJournal(SlabPool pool) {
        this.bytes = new ByteStack(pool);
    }

    /** Saves a word, or throws and saves nothing. */
    public void save(Actor actor, WordArray array, int slot, long word) {
        if (actor != lastActor || array != lastArray) {
            runs.add(new Run(actor, array, entries));
            lastActor = actor;
            lastArray = array;
        }
        int at = bytes.push(ENTRY_BYTES);
        Raw.setLong(bytes.segment(), at, word);
        Raw.setInt(bytes.segment(), (long) at + Long.BYTES, slot);
        entries++;
    }

    /** Puts back what one actor wrote, and keeps the entries for the others. */
    void undo(Actor actor) {
        long mark = bytes.mark();
        long entry = entries;
        for (Run run : runs.reversed()) {
            for (; entry > run.start(); entry--) {
                int at = bytes.pop(ENTRY_BYTES);
                long word = Raw.getLong(bytes.segment(), at);
                int slot = Raw.getInt(bytes.segment(), (long) at + Long.BYTES);
                // A write that was refused for lack of memory would be refused again.
                if (run.actor() == actor && run.array().get(slot) != word) {
                    run.array().set(slot, word);
                }
            }
        }
        bytes.truncate(mark);
    }

    void clear() {
        if (lastActor != null) {
            runs.clear();
            bytes.clear();
            lastActor = null;
            entries = 0;
        }
    }

    void release() {
        clear();
        bytes.release();
    }
}
