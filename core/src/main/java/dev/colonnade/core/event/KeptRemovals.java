package dev.colonnade.core.event;

import dev.colonnade.core.type.EventSpec;
import java.util.BitSet;
import java.util.function.LongPredicate;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;

/**
 * Removal notices that one reader has yet to see and that its stream does not hold, on the heap.
 *
 * <p>When the reader last ran, each slot held at most one entity with the component, and the slot's first notice since
 * then is that entity's. Later ones are of entities that it cannot have seen. Those are dropped once there are many,
 * so the world's size bounds the list.
 */
public final class KeptRemovals {
    final LongArrayList handles = new LongArrayList(0);

    /** The slots that have had their first notice. */
    final BitSet slots = new BitSet(0);

    long dropped;

    void add(long handle) {
        if (slots.get((int) handle) && handles.size() >= EventSpec.DEFAULT_CAPACITY) {
            dropped++;
        } else {
            handles.add(handle);
            slots.set((int) handle);
        }
    }

    void addAll(KeptRemovals other) {
        handles.addAll(other.handles);
        slots.or(other.slots);
        dropped += other.dropped;
    }

    KeptRemovals copy() {
        KeptRemovals copy = new KeptRemovals();
        copy.addAll(this);
        return copy;
    }

    /** Returns the notices that pass a test. The others no longer count as their slots' first. */
    KeptRemovals filter(LongPredicate test) {
        KeptRemovals passed = new KeptRemovals();
        passed.slots.or(slots);
        handles.each(handle -> {
            if (test.test(handle)) {
                passed.handles.add(handle);
            } else {
                passed.slots.clear((int) handle);
            }
        });
        return passed;
    }
}
