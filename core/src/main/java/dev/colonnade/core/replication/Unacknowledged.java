package dev.colonnade.core.replication;

import java.util.Arrays;
import java.util.BitSet;

/** The slots in which one part has changed since the client's last acknowledgement. Each is listed once. */
final class Unacknowledged {
    /** The changes that the next packet is the first to hold. */
    final BitSet fresh = new BitSet();

    private int[] slots = {};

    /** For each of the slots, the first packet that held its latest change. */
    private int[] packets = {};

    /** Takes in the fresh changes, drops those up to the base, and returns the slots that are left in ascending order. */
    int[] advance(int sequence, int base) {
        int kept = 0;
        for (int i = 0; i < slots.length; i++) {
            if (packets[i] > base && !fresh.get(slots[i])) {
                slots[kept] = slots[i];
                packets[kept++] = packets[i];
            }
        }
        int[] keptSlots = Arrays.copyOf(slots, kept);
        int[] keptPackets = packets;
        slots = SlotLists.union(keptSlots, SlotLists.of(fresh));
        packets = new int[slots.length];
        Arrays.fill(packets, sequence);
        for (int i = 0, next = 0; next < kept; i++) {
            if (slots[i] == keptSlots[next]) {
                packets[i] = keptPackets[next++];
            }
        }
        fresh.clear();
        return slots;
    }
}
