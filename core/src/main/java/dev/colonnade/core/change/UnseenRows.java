package dev.colonnade.core.change;

import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.type.ComponentType;
import java.util.Arrays;
import org.eclipse.collections.impl.map.mutable.primitive.IntIntHashMap;
import org.eclipse.collections.impl.set.mutable.primitive.IntHashSet;
import org.eclipse.collections.impl.set.mutable.primitive.LongHashSet;

/**
 * The entities that one system's {@code added} or {@code changed} term for one type, relation or link must match, although their ticks
 * are older than its last run: they were disabled then, or a rewind has brought them back. Stamping them anew would
 * show them twice to the systems that did see them.
 */
public final class UnseenRows {
    /** A checkpoint's copy. */
    public record Saved(IntIntHashMap disabled, LongHashSet enabled) {}

    /** A component type, or the edges of a relation or a link. */
    public final Object subject;

    public final boolean added;
    private final Storage storage;
    private final SystemState systemState;

    /** The generations, by slot, of the entities whose changes a run missed and that are still disabled. */
    private IntIntHashMap disabled = new IntIntHashMap();

    /** Those that have been enabled since. */
    private LongHashSet enabled = new LongHashSet();

    /** Only for a system that is catching up with a rewind, and so no part of a checkpoint. */
    private LongHashSet reappeared = new LongHashSet();

    /** The groups of 64 rows that hold an entity of those two sets as a run begins. */
    private IntHashSet words = new IntHashSet();

    public UnseenRows(Storage storage, SystemState systemState, Object subject, boolean added) {
        this.storage = storage;
        this.systemState = systemState;
        this.subject = subject;
        this.added = added;
    }

    /** Prepares for a run, and returns whether there is anything to show it. */
    public boolean open() {
        if (enabled.isEmpty() && reappeared.isEmpty()) {
            return false;
        }
        enabled.each(this::noteWord);
        reappeared.each(this::noteWord);
        return true;
    }

    /** Returns which of the candidates, bits for the 64 rows from {@code word * 64}, are unseen. */
    public long narrow(Chunk chunk, int word, long candidates, boolean hidesDisabled) {
        // Only a direct system can have moved rows since its run began.
        if (!systemState.direct && !words.contains(chunk.location(word << 6) >>> 6)) {
            return 0;
        }
        long passed = 0;
        for (long left = candidates; left != 0; left &= left - 1) {
            int slot = chunk.entityIndex(word << 6 | Long.numberOfTrailingZeros(left));
            long handle = storage.entities.handleAt(slot);
            if ((reappeared.contains(handle) || (hidesDisabled && enabled.contains(handle)))
                    && (!(subject instanceof ComponentType type) || storage.locate(type, slot) >= 0)) {
                passed |= Long.lowestOneBit(left);
            }
        }
        return passed;
    }

    /** Notes that a successful run missed a change to a disabled entity. */
    public void miss(long handle) {
        disabled.put((int) handle, (int) (handle >>> 32));
    }

    /** Ends a successful run, which has seen all but the entities that were disabled again before it. */
    public void confirm(ComponentType disabledTag) {
        if (enabled.notEmpty()) {
            enabled.each(handle -> {
                if (storage.entities.locationOf(handle) >= 0 && storage.locate(disabledTag, (int) handle) >= 0) {
                    miss(handle);
                }
            });
            enabled = new LongHashSet();
        }
        if (words.notEmpty()) {
            words = new IntHashSet();
        }
        forgetReappeared();
    }

    public void forgetReappeared() {
        if (reappeared.notEmpty()) {
            reappeared = new LongHashSet();
        }
    }

    public Saved save() {
        return new Saved(new IntIntHashMap(disabled), new LongHashSet(enabled));
    }

    public void restore(Saved saved) {
        disabled = new IntIntHashMap(saved.disabled());
        enabled = new LongHashSet(saved.enabled());
    }

    public void clear() {
        disabled = new IntIntHashMap();
        enabled = new LongHashSet();
    }

    /** Notes whose addition the system has seen, and returns what finds the other entities after a rewind. */
    public Runnable prepareRewind() {
        ComponentType type = (ComponentType) subject;
        long[] known = new long[storage.entities.slots()];
        Arrays.fill(known, -1);
        Holders.forEach(storage, type, (handle, chunk, row) -> {
            long tick = chunk.tick(chunk.format.firstColumn(type) + type.addedColumn(), row);
            if (systemState.since > 0
                    && tick <= systemState.since
                    && !isMissed(handle)
                    && !enabled.contains(handle)
                    && !reappeared.contains(handle)) {
                known[(int) handle] = handle;
            }
        });
        return () -> {
            forgetReappeared();
            Holders.forEach(storage, type, (handle, _, _) -> {
                if ((int) handle >= known.length || known[(int) handle] != handle) {
                    reappeared.add(handle);
                }
            });
        };
    }

    boolean awaitsEnabling() {
        return disabled.notEmpty();
    }

    void noteEnabled(long handle) {
        if (isMissed(handle)) {
            disabled.remove((int) handle);
            enabled.add(handle);
        }
    }

    private boolean isMissed(long handle) {
        return disabled.containsKey((int) handle) && disabled.get((int) handle) == (int) (handle >>> 32);
    }

    private void noteWord(long handle) {
        int location = storage.entities.locationOf(handle);
        if (location >= 0) {
            words.add(location >>> 6);
        }
    }
}
