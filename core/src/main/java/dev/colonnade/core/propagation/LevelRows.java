package dev.colonnade.core.propagation;

import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.RowMask;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.memory.IntList;
import java.util.Arrays;

/**
 * Where the rows of the levels' entities are in their archetypes. A run that can use the last one's levels thus reads no
 * slot, and no tick in a chunk that it will compute anyway.
 */
final class LevelRows {
    /** The runs of adjacent rows. Those of a batch start at the index that its first entity has in the levels. */
    int[] locations = new int[0];

    int[] lengths = new int[0];

    private final Storage storage;
    private final RowRuns runs;

    // A bit per location: the subtrees' tops, and the entities below them.
    private long[] tops = new long[0];
    private long[] below = new long[0];

    /** By chunk id, the number of rows below a top. */
    private int[] counts = new int[0];

    /** The words of the bits that are not zero. */
    private final IntList usedWords = new IntList();

    LevelRows(Storage storage) {
        this.storage = storage;
        this.runs = new RowRuns(storage);
    }

    void locate(Subtrees levels) {
        for (int i = 0; i < usedWords.size(); i++) {
            tops[usedWords.get(i)] = 0;
            below[usedWords.get(i)] = 0;
            counts[usedWords.get(i) / RowMask.WORDS] = 0;
        }
        usedWords.clear();
        if (locations.length < levels.order.size()) {
            lengths = new int[levels.order.array().length];
            locations = new int[lengths.length];
        }
        for (int level = 0, from = 0; level < levels.levelEnds.size(); level++) {
            while (from < levels.levelEnds.get(level)) {
                int to = Math.min(from + Batch.ROWS, levels.levelEnds.get(level));
                runs.select(levels.order.array(), from, to);
                runs.saveRuns(locations, lengths);
                for (int run = from; from < to; from += lengths[run++]) {
                    mark(locations[run], locations[run] + lengths[run]);
                }
            }
        }
        for (int i = 0; i < levels.topCount; i++) {
            int location = storage.entities.locationAt(levels.order.get(i));
            tops[location >>> 6] |= 1L << location;
            below[location >>> 6] &= ~(1L << location);
            counts[location >>> Chunk.SHIFT]--;
        }
    }

    /** Returns whether every row of a chunk is below a top. */
    boolean holdsAll(Chunk chunk) {
        return chunk.id < counts.length && counts[chunk.id] == chunk.size;
    }

    /** Counts the tops among some rows of a chunk, or returns -1 if one of the rows is in no level. */
    int countTops(Chunk chunk, long[] mask) {
        int first = chunk.location(0) >>> 6;
        int count = 0;
        for (int word = 0; word < RowMask.words(chunk.size); word++) {
            if (first >= below.length || (mask[word] & ~(tops[first + word] | below[first + word])) != 0) {
                return -1;
            }
            count += Long.bitCount(mask[word] & tops[first + word]);
        }
        return count;
    }

    private void mark(int from, int to) {
        if (from >>> 6 >= below.length) {
            int words = 2 * RowMask.WORDS * ((from >>> Chunk.SHIFT) + 1);
            tops = Arrays.copyOf(tops, words);
            below = Arrays.copyOf(below, words);
            counts = Arrays.copyOf(counts, words / RowMask.WORDS);
        }
        counts[from >>> Chunk.SHIFT] += to - from;
        for (int at = from; at < to; at = (at | 63) + 1) {
            if (below[at >>> 6] == 0) {
                usedWords.add(at >>> 6);
            }
            below[at >>> 6] |= bitsUpTo(to - at) << at;
        }
    }

    private static long bitsUpTo(int count) {
        return count >= Long.SIZE ? -1L : (1L << count) - 1;
    }
}
