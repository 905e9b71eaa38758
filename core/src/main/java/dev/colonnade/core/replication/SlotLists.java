package dev.colonnade.core.replication;

import java.util.Arrays;
import java.util.BitSet;

/** Makes and merges arrays of ascending slots. */
final class SlotLists {
    /** How far {@link #listBits} may write past its last position. */
    static final int SLACK = 2;

    private SlotLists() {}

    static int[] of(BitSet slots) {
        long[] words = slots.toLongArray();
        int[] list = new int[slots.cardinality() + SLACK];
        return Arrays.copyOf(list, listBits(words, words.length, list));
    }

    /** Lists the positions of the bits that are set in the first of some words, and counts them. */
    static int listBits(long[] words, int length, int[] positions) {
        int count = 0;
        for (int word = 0; word < length; word++) {
            // Most words have up to two bits. Writing two in any case spares a branch that could not be predicted.
            long bits = words[word];
            long others = bits & (bits - 1);
            positions[count] = word << 6 | Long.numberOfTrailingZeros(bits);
            positions[count + 1] = word << 6 | Long.numberOfTrailingZeros(others);
            int at = count + 2;
            for (long left = others & (others - 1); left != 0; left &= left - 1) {
                positions[at++] = word << 6 | Long.numberOfTrailingZeros(left);
            }
            count += Long.bitCount(bits);
        }
        return count;
    }

    /** Returns the slots that are in either array, which may be one of the two. */
    static int[] union(int[] some, int[] others) {
        if (some.length == 0 || others.length == 0) {
            return some.length == 0 ? others : some;
        }
        int[] all = new int[some.length + others.length];
        int count = 0;
        int next = 0;
        for (int slot : some) {
            for (; next < others.length && others[next] < slot; next++) {
                all[count++] = others[next];
            }
            if (next == others.length || others[next] != slot) {
                all[count++] = slot;
            }
        }
        System.arraycopy(others, next, all, count, others.length - next);
        return Arrays.copyOf(all, count + others.length - next);
    }
}
