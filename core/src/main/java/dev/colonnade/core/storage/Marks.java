package dev.colonnade.core.storage;

import org.jspecify.annotations.Nullable;

/** Some of 4,096 positions. A summary of the words in use makes the cost of a few marks independent of that size. */
public final class Marks {
    private static final int[] ALL = new int[Chunk.ROWS];

    static {
        for (int position = 0; position < ALL.length; position++) {
            ALL[position] = position;
        }
    }

    private final long[] words = new long[RowMask.WORDS];

    /** A bit for each word that may have a mark. */
    private long used;

    public void add(int position) {
        addWord(position >>> 6, 1L << position);
    }

    /** Adds some of the 64 positions from {@code word * 64}. */
    void addWord(int word, long bits) {
        words[word] |= bits;
        used |= 1L << word;
    }

    /** Adds the first positions: those that are set in a mask, or with none all of them. */
    void add(long @Nullable [] mask, int positions) {
        if (mask == null) {
            RowMask.fill(words, positions);
        }
        for (int word = 0; word < RowMask.words(positions); word++) {
            addWord(word, mask == null ? 0 : mask[word]);
        }
    }

    public boolean isEmpty() {
        return used == 0;
    }

    /** Returns a bit for each word that may have a mark. */
    public long usedWords() {
        return used;
    }

    /** Returns the marks of the 64 positions from {@code word * 64}. */
    public long word(int word) {
        return words[word];
    }

    int count() {
        int count = 0;
        for (long left = used; left != 0; left &= left - 1) {
            count += Long.bitCount(words[Long.numberOfTrailingZeros(left)]);
        }
        return count;
    }

    /** Lists the marked positions before {@code end} in ascending order, and returns their number. */
    int list(int end, int[] positions) {
        int count = 0;
        for (long left = used; left != 0; left &= left - 1) {
            int word = Long.numberOfTrailingZeros(left);
            count = append(word, words[word] & before(end, word), positions, count);
        }
        return count;
    }

    /** Lists the unmarked positions from {@code start} up to {@code end} likewise. */
    int listOthers(int start, int end, int[] positions) {
        int count = 0;
        for (int word = start >>> 6; word < RowMask.words(end); word++) {
            count = append(word, ~words[word] & ~before(start, word) & before(end, word), positions, count);
        }
        return count;
    }

    public void clear() {
        for (; used != 0; used &= used - 1) {
            words[Long.numberOfTrailingZeros(used)] = 0;
        }
    }

    /** Returns the bits of a word that stand for positions before one. */
    private static long before(int position, int word) {
        int bits = position - (word << 6);
        return bits >= Long.SIZE ? -1L : (1L << Math.max(bits, 0)) - 1;
    }

    private static int append(int word, long bits, int[] positions, int count) {
        if (bits == -1L) {
            System.arraycopy(ALL, word << 6, positions, count, Long.SIZE);
            return count + Long.SIZE;
        }
        int end = count;
        for (long left = bits; left != 0; left &= left - 1) {
            positions[end++] = word << 6 | Long.numberOfTrailingZeros(left);
        }
        return end;
    }
}
