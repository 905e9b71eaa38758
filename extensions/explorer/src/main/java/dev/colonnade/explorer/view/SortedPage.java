package dev.colonnade.explorer.view;

import dev.colonnade.core.Entity;
import dev.colonnade.core.Rows;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds one page of sorted matches without sorting them, in a few passes and fixed memory. The first passes find the key
 * at the page's offset, 16 bits at a time, and the last keeps the least keys from there. Ties keep the stored order.
 */
final class SortedPage implements Matches.Visitor {
    private record Candidate(long key, Entity entity) {}

    private static final int DIGIT_BITS = 16;
    private static final int DIGITS = 1 << DIGIT_BITS;

    private final FieldReader reader;
    private final int size;

    /** All ones for a descending order, which inverting the keys gives. */
    private final long invert;

    private final List<Candidate> page = new ArrayList<>();
    private long first = Long.MIN_VALUE;
    private long tiesToSkip;

    /** No greater key can be on the page. */
    private long bound = Long.MAX_VALUE;

    SortedPage(FieldReader reader, boolean descending, int size) {
        this.reader = reader;
        this.invert = descending ? -1 : 0;
        this.size = size;
    }

    /** Adds the page's entities to a list, and returns the number of matches. */
    int find(Matches matches, int offset, List<Entity> found) {
        if (offset > 0) {
            findFirstKey(matches, offset);
        }
        int total = matches.forEach(this);
        page.forEach(candidate -> found.add(candidate.entity));
        return total;
    }

    @Override
    public void visit(Rows rows, int[] chosen, int count) {
        long[] keys = reader.keys(rows);
        // If the keys fall, as ids do in descending order, every row would displace one. The last rows rule most out.
        if (count >= size) {
            long greatest = Long.MIN_VALUE;
            for (int i = count - size; i < count; i++) {
                long key = keys[chosen[i]] ^ invert;
                greatest = Math.max(greatest, key > first ? key : Long.MAX_VALUE);
            }
            bound = Math.min(bound, greatest);
        }
        for (int i = 0; i < count; i++) {
            long key = keys[chosen[i]] ^ invert;
            if (key <= bound && (key > first || (key == first && tiesToSkip-- <= 0))) {
                offer(key, rows, chosen[i]);
            }
        }
    }

    private void offer(long key, Rows rows, int row) {
        int place = page.size();
        while (place > 0 && page.get(place - 1).key > key) {
            place--;
        }
        if (place < size) {
            page.add(place, new Candidate(key, rows.entity(row)));
            if (page.size() > size) {
                page.removeLast();
                bound = Math.min(bound, page.getLast().key);
            }
        }
    }

    private void findFirstKey(Matches matches, int offset) {
        // With the sign bit flipped, digits order keys as unsigned numbers.
        long flip = invert ^ Long.MIN_VALUE;
        long known = 0;
        tiesToSkip = offset;
        for (int shift = Long.SIZE - DIGIT_BITS; shift >= 0; shift -= DIGIT_BITS) {
            int[] counts = countDigits(matches, flip ^ known, shift);
            int digit = 0;
            while (digit < DIGITS - 1 && tiesToSkip >= counts[digit]) {
                tiesToSkip -= counts[digit++];
            }
            known |= (long) digit << shift;
        }
        first = known ^ Long.MIN_VALUE;
    }

    /** Counts one digit's values among the keys whose higher digits the mask cancels. */
    private int[] countDigits(Matches matches, long mask, int shift) {
        int[] counts = new int[DIGITS];
        matches.forEach((rows, chosen, count) -> {
            long[] keys = reader.keys(rows);
            for (int i = 0; i < count; i++) {
                long digits = (keys[chosen[i]] ^ mask) >>> shift;
                if (digits >>> DIGIT_BITS == 0) {
                    counts[(int) digits]++;
                }
            }
        });
        return counts;
    }
}
