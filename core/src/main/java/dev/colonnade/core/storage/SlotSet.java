package dev.colonnade.core.storage;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Slots that a batch has named in any order, so that it can go through the entity table once, in order. */
public final class SlotSet {
    /** Receives the slots of one range of 4,096, as ascending distances from its first. */
    @FunctionalInterface
    public interface Visitor {
        void visit(int first, int[] distances, int count);
    }

    private final int[] distances = new int[Chunk.ROWS];
    private final BitSet used = new BitSet();

    /** One for each range, made on first use. */
    private @Nullable Marks[] ranges = new Marks[0];

    void add(int slot) {
        marksOf(slot).add(slot & Chunk.ROW_MASK);
    }

    /** Adds a list's first slots. Those of neighbouring rows mostly share a word, which is then stored once. */
    void add(int[] slots, int count) {
        for (int i = 0; i < count; ) {
            int first = slots[i];
            long bits = 0;
            do {
                bits |= 1L << slots[i++];
            } while (i < count && (slots[i] ^ first) >>> 6 == 0);
            marksOf(first).addWord((first & Chunk.ROW_MASK) >>> 6, bits);
        }
    }

    /** Hands the ranges over from the highest down, and empties this set. */
    void drain(Visitor visitor) {
        for (int range = used.length() - 1; range >= 0; range = used.previousSetBit(range - 1)) {
            Marks marks = Objects.requireNonNull(ranges[range]);
            int count = marks.list(Chunk.ROWS, distances);
            marks.clear();
            visitor.visit(range << Chunk.SHIFT, distances, count);
        }
        used.clear();
    }

    private Marks marksOf(int slot) {
        int range = slot >>> Chunk.SHIFT;
        Marks marks = range < ranges.length ? ranges[range] : null;
        return marks == null || marks.isEmpty() ? open(range) : marks;
    }

    private Marks open(int range) {
        if (range >= ranges.length) {
            ranges = Arrays.copyOf(ranges, 2 * range + 1);
        }
        Marks marks = Objects.requireNonNullElseGet(ranges[range], Marks::new);
        ranges[range] = marks;
        used.set(range);
        return marks;
    }
}
