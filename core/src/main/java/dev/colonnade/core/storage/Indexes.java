package dev.colonnade.core.storage;

import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.TypeUser;
import dev.colonnade.memory.Bits;
import dev.colonnade.memory.Workers;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Tells a world's {@link Index indexes} what changes. Only the calling thread does so.
 *
 * <p>It also knows the <em>hidden</em> entities: those whose despawn an ordered system has asked for, and their
 * descendants. Until the commands are played, indexes leave them out, and ordered systems take them for dead.
 */
public final class Indexes implements TypeUser {
    /** The threads that a rebuild may use: those of the schedule whose frame is running. */
    public Workers workers = Workers.NONE;

    /** Whether an ordered system is visiting its entities. */
    public boolean inOrderedVisit;

    private final EntityTable entities;
    private Index[] all = new Index[0];
    private int revision;

    private long[] hiddenSlots = new long[0];
    private long[] hiddenHandles = new long[0];
    private int hidden;
    private int hiddenBeforeRun;

    Indexes(EntityTable entities) {
        this.entities = entities;
    }

    /** Worker systems may add indexes that they rebuild by hand. */
    public synchronized void add(Index index) {
        remove(index);
        all = Arrays.copyOf(all, all.length + 1);
        all[all.length - 1] = index;
    }

    public synchronized void remove(Index index) {
        all = Arrays.stream(all).filter(each -> each != index).toArray(Index[]::new);
        revision += index.rebuildsItself() ? 1 : 0;
    }

    /** Returns a number that grows whenever {@link #followedThrough} may give another answer. */
    public int revision() {
        return revision;
    }

    /** Returns the types that a system reads by way of some resources. */
    public Bits followedThrough(Bits resources) {
        Bits types = Bits.EMPTY;
        for (Index index : all) {
            if (index.rebuildsItself() && resources.has(index.resource)) {
                types = types.union(index.followed);
            }
        }
        return types;
    }

    /** Says that one entity was spawned, or has gained or lost a component. */
    public void restructured(int slot) {
        for (Index index : all) {
            if (index.isListening() && !isHidden(slot)) {
                index.update(slot, entities.locationAt(slot));
            }
        }
    }

    public void restructured(Chunk chunk, int from, int to) {
        for (int row = from; all.length > 0 && row < to; row++) {
            restructured(chunk.entityIndex(row));
        }
    }

    public void restructured(long[] handles, int from, int to) {
        for (int i = from; all.length > 0 && i < to; i++) {
            restructured((int) handles[i]);
        }
    }

    /** Says that some components of one entity were replaced. */
    public void written(List<ComponentType> types, int slot, int location) {
        for (Index index : all) {
            if (follows(index, types) && index.isListening() && !isHidden(slot)) {
                index.update(slot, location);
            }
        }
    }

    public void despawned(int slot) {
        if (isHidden(slot)) {
            hiddenSlots[slot >>> 6] &= ~(1L << slot);
        }
        drop(slot);
    }

    /** Says that anything may have changed. */
    public void outdate() {
        for (Index index : all) {
            index.outdate();
        }
    }

    /** Says that any value of some types may have changed. */
    public void outdate(Bits types) {
        for (Index index : all) {
            if (index.followed.intersects(types)) {
                index.outdate();
            }
        }
    }

    public void runStarting() {
        hiddenBeforeRun = hidden;
        for (Index index : all) {
            index.runStarting();
        }
    }

    /** Makes the indexes in some resources ready for workers, until a run ends. */
    public void share(Bits resources) {
        for (Index index : all) {
            if (index.rebuildsItself() && resources.has(index.resource)) {
                index.ensureCurrent();
                index.shared = true;
            }
        }
    }

    /** Takes the types that the run may have written without saying so. */
    public void runEnded(Bits written) {
        for (Index index : all) {
            if (index.followed.intersects(written)) {
                index.valuesChanged(written);
            }
            index.shared = false;
            index.runStarting();
        }
    }

    public void runFailed() {
        revealFrom(hiddenBeforeRun);
        runEnded(Bits.EMPTY);
        outdate();
    }

    /** Returns false for an entity that is dead, or hidden already. */
    public boolean hide(long handle) {
        int slot = (int) handle;
        if (entities.locationOf(handle) < 0 || isHidden(slot)) {
            return false;
        }
        if (slot >>> 6 >= hiddenSlots.length) {
            hiddenSlots = Arrays.copyOf(hiddenSlots, 2 * RowMask.words(entities.slots()));
        }
        if (hidden == hiddenHandles.length) {
            hiddenHandles = Arrays.copyOf(hiddenHandles, 2 * hidden + 16);
        }
        hiddenSlots[slot >>> 6] |= 1L << slot;
        hiddenHandles[hidden++] = handle;
        drop(slot);
        return true;
    }

    public boolean hasHidden() {
        return hidden > 0;
    }

    public boolean isHidden(int slot) {
        return hidden > 0 && slot >>> 6 < hiddenSlots.length && (hiddenSlots[slot >>> 6] & 1L << slot) != 0;
    }

    /** Returns whether the running code takes an entity for dead, in its lookups, walks and searches by value. */
    public boolean isSkipped(int slot) {
        return inOrderedVisit && isHidden(slot);
    }

    @Override
    public Optional<String> useOf(Class<?> type) {
        return Arrays.stream(all)
                .flatMap(index -> index instanceof TypeUser user ? user.useOf(type).stream() : Stream.empty())
                .findFirst();
    }

    @Override
    public void forget(Set<Class<?>> types) {
        for (Index index : all) {
            if (index instanceof TypeUser user) {
                user.forget(types);
            }
        }
    }

    public void commandsPlayed() {
        revealFrom(0);
        hiddenBeforeRun = 0;
    }

    private void revealFrom(int first) {
        while (hidden > first) {
            long handle = hiddenHandles[--hidden];
            hiddenSlots[(int) handle >>> 6] &= ~(1L << handle);
            if (entities.locationOf(handle) >= 0) {
                outdate();
            }
        }
    }

    private void drop(int slot) {
        for (Index index : all) {
            if (index.isListening()) {
                index.remove(slot);
            }
        }
    }

    private static boolean follows(Index index, List<ComponentType> types) {
        for (int i = 0; i < types.size(); i++) {
            if (index.followed.has(types.get(i).id)) {
                return true;
            }
        }
        return false;
    }
}
