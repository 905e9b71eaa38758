package dev.colonnade.core.replication;

import dev.colonnade.memory.IntList;
import java.util.BitSet;

/** The slots in which one part has changed since the client's last acknowledgement. Each is listed once. */
final class Unacknowledged {
    /** The changes that the next packet is the first to hold. */
    final BitSet fresh = new BitSet();

    // Ascending slots, each followed by the first packet that held its latest change.
    private IntList changes = new IntList();
    private IntList spare = new IntList();
    private int cursor;

    /** Takes in the fresh changes, drops those up to the base, and adds the slots that are left to a set. */
    void advance(int sequence, int base, BitSet due) {
        IntList old = changes;
        changes = spare;
        spare = old;
        changes.clear();
        int next = fresh.nextSetBit(0);
        for (int at = 0; at < old.size() || next >= 0; ) {
            if (next >= 0 && (at == old.size() || next <= old.get(at))) {
                at += at < old.size() && next == old.get(at) ? 2 : 0;
                keep(next, sequence, due);
                next = fresh.nextSetBit(next + 1);
            } else {
                if (old.get(at + 1) > base) {
                    keep(old.get(at), old.get(at + 1), due);
                }
                at += 2;
            }
        }
        fresh.clear();
        cursor = 0;
    }

    /** Returns whether a slot is listed. After each {@link #advance}, slots are asked for in ascending order. */
    boolean has(int slot) {
        while (cursor < changes.size() && changes.get(cursor) < slot) {
            cursor += 2;
        }
        boolean found = cursor < changes.size() && changes.get(cursor) == slot;
        cursor += found ? 2 : 0;
        return found;
    }

    /** Copies the listed slots that are yet to be asked for, up to a last one, into an array, and counts them. */
    int upcoming(int last, int[] slots) {
        int count = 0;
        for (int at = cursor; at < changes.size() && changes.get(at) <= last && count < slots.length; at += 2) {
            slots[count++] = changes.get(at);
        }
        return count;
    }

    private void keep(int slot, int sequence, BitSet due) {
        changes.add(slot);
        changes.add(sequence);
        due.set(slot);
    }
}
