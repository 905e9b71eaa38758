package dev.colonnade.memory;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An immutable bitset of any length. It has an order so that a hash map stays quick when a file makes hashes collide. */
public final class Bits implements Comparable<Bits> {
    public static final Bits EMPTY = new Bits(new long[0]);

    /** Never ends in a zero word, so equal sets have equal arrays. */
    private final long[] words;

    private Bits(long[] words) {
        this.words = words;
    }

    public boolean has(int bit) {
        return bit >>> 6 < words.length && (words[bit >>> 6] & 1L << bit) != 0;
    }

    public Bits with(int bit) {
        long[] copy = Arrays.copyOf(words, Math.max(words.length, (bit >>> 6) + 1));
        copy[bit >>> 6] |= 1L << bit;
        return new Bits(copy);
    }

    public Bits without(int bit) {
        return minus(EMPTY.with(bit));
    }

    public Bits union(Bits other) {
        BitSet copy = BitSet.valueOf(words);
        copy.or(BitSet.valueOf(other.words));
        return new Bits(copy.toLongArray());
    }

    public Bits minus(Bits other) {
        BitSet copy = BitSet.valueOf(words);
        copy.andNot(BitSet.valueOf(other.words));
        return new Bits(copy.toLongArray());
    }

    public boolean containsAll(Bits other) {
        if (other.words.length > words.length) {
            return false;
        }
        for (int i = 0; i < other.words.length; i++) {
            if ((other.words[i] & ~words[i]) != 0) {
                return false;
            }
        }
        return true;
    }

    public boolean intersects(Bits other) {
        for (int i = Math.min(words.length, other.words.length) - 1; i >= 0; i--) {
            if ((words[i] & other.words[i]) != 0) {
                return true;
            }
        }
        return false;
    }

    /** Returns the set bits in ascending order. */
    public IntStream stream() {
        return BitSet.valueOf(words).stream();
    }

    @Override
    public int compareTo(Bits other) {
        return Arrays.compare(words, other.words);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Bits bits && Arrays.equals(words, bits.words);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(words);
    }
}
