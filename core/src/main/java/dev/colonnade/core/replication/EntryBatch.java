package dev.colonnade.core.replication;

import dev.colonnade.core.relation.EdgeTable;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.memory.IntList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.Stream;

/**
 * The next entries of a packet: their slots, their parts and their values. Each step that misses the cache has a short
 * loop over all of them, in which the processor overlaps the misses.
 */
final class EntryBatch {
    /** Tells which slots are in a list. Both the list and the questions are in ascending order. */
    private static final class Cursor {
        private final int[] slots;
        private int at;

        Cursor(int[] slots) {
            this.slots = slots;
        }

        boolean has(int slot) {
            while (at < slots.length && slots[at] < slot) {
                at++;
            }
            return at < slots.length && slots[at] == slot;
        }
    }

    private static final int CAPACITY = 256;

    // What an entry says of a part.
    private static final byte NOTHING = 0;
    private static final byte GONE = 1;
    private static final byte PRESENT = 2;

    final int[] slots;

    /** By component, the values of the entries that have one. */
    final GatheredValues[] values;

    int size;

    private final Protocol protocol;
    private final Storage storage;
    private final BitSet members;
    private final Cursor whole;
    private final Cursor[] changed;

    /** The slots that get an entry if they are members. */
    private final int[] due;

    private final int[] locations;
    private final boolean[] isWhole;
    private final boolean[] changesShape;
    private final byte[][] states;
    private int nextDue;

    /** Takes the slots that come with all their parts, and by part those in which it has changed. */
    EntryBatch(Protocol protocol, BitSet members, int[] whole, int[][] changed) {
        this.protocol = protocol;
        this.storage = protocol.storage;
        this.members = members;
        this.whole = new Cursor(whole);
        this.changed = Stream.of(changed).map(Cursor::new).toArray(Cursor[]::new);
        due = Stream.of(changed).reduce(whole, SlotLists::union);
        int capacity = Math.min(CAPACITY, due.length);
        slots = new int[capacity];
        locations = new int[capacity];
        isWhole = new boolean[capacity];
        changesShape = new boolean[capacity];
        states = new byte[protocol.parts][capacity];
        values = new GatheredValues[protocol.firstRelation];
        Arrays.setAll(values, part -> new GatheredValues(protocol.schema(part), storage.chunks, capacity));
    }

    /** Moves on to the next entries, and returns whether there are any. */
    boolean next() {
        for (size = 0; nextDue < due.length && size < slots.length; nextDue++) {
            if (members.get(due[nextDue])) {
                isWhole[size] = whole.has(due[nextDue]);
                slots[size++] = due[nextDue];
            }
        }
        for (int entry = 0; entry < size; entry++) {
            locations[entry] = storage.entities.locationAt(slots[entry]);
        }
        Arrays.fill(changesShape, false);
        for (int part = 0; part < protocol.parts; part++) {
            findStates(part);
        }
        for (GatheredValues component : values) {
            component.gather();
        }
        return size > 0;
    }

    boolean repeatsShape(int entry) {
        return entry > 0 && !changesShape[entry];
    }

    int[] codes(int entry) {
        IntList codes = new IntList();
        for (int part = 0; part < states.length; part++) {
            if (states[part][entry] != NOTHING) {
                codes.add(2 * part + (states[part][entry] == PRESENT ? 1 : 0));
            }
        }
        return codes.toArray();
    }

    private void findStates(int part) {
        Cursor changes = changed[part];
        byte[] found = states[part];
        byte last = NOTHING;
        for (int entry = 0; entry < size; entry++) {
            byte state = NOTHING;
            if (changes.has(slots[entry]) || isWhole[entry]) {
                state = take(part, entry) ? PRESENT : isWhole[entry] ? NOTHING : GONE;
            }
            found[entry] = state;
            changesShape[entry] |= state != last;
            last = state;
        }
    }

    /** Returns whether an entity has a part, and if that is a component, lists its value. */
    private boolean take(int part, int entry) {
        if (part < protocol.firstRelation) {
            int location = storage.locate(protocol.components[part], slots[entry], locations[entry]);
            if (location >= 0) {
                values[part].add(location);
            }
            return location >= 0;
        }
        if (part >= protocol.firstLink) {
            return protocol.links[part - protocol.firstLink].hasTargets(slots[entry]);
        }
        int target = protocol.relations[part - protocol.firstRelation].target(slots[entry]);
        return target != EdgeTable.NONE && members.get(target);
    }
}
