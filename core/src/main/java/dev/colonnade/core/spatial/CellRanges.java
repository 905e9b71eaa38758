package dev.colonnade.core.spatial;

import dev.colonnade.memory.Raw;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;

/**
 * Copies the entries in a box of cells to the heap, by stretches of cells that are adjacent along x, in rising order.
 * It reads several stretches' bounds at a time, so that their cache misses overlap.
 *
 * <p>An array is read with far less code than a segment, which keeps a user's loop small enough to be inlined.
 */
final class CellRanges {
    private static final int BATCH = 18;

    /** A stretch's first entry, the entry after its last, its first cell, and the cell after its last. */
    private static final int NUMBERS = 4;

    /** The entries that {@link #take} copied. Those that are still marked {@link CellLists#AWAY} are in another cell. */
    long[] words = new long[0];

    private final int entryWords;
    private final CellWindow window;
    private final GridMemory memory;
    private final Axis alongX;
    private final Axis alongY;
    private final Axis alongZ;
    private final int[] stretches = new int[NUMBERS * BATCH];
    private int taken;
    private int read;
    private long spanX;
    private long spanY;
    private long spanZ;

    /** The steps into the spans at which the next unread stretch starts. */
    private int stepY;

    private int stepZ;

    CellRanges(GridShape shape, GridMemory memory, Axis alongX, Axis alongY, Axis alongZ) {
        this.entryWords = shape.words;
        this.window = shape.window;
        this.memory = memory;
        this.alongX = alongX;
        this.alongY = alongY;
        this.alongZ = alongZ;
    }

    /** Takes a span of each axis. With an empty one along z there are no stretches. */
    void start(long x, long y, long z) {
        spanX = x;
        spanY = y;
        spanZ = z;
        stepY = 0;
        stepZ = 0;
        taken = 0;
        read = 0;
    }

    boolean hasMore() {
        return taken < read || stepZ < (int) spanZ;
    }

    /** Copies the next entries, about {@code most} of them unless there are fewer, and returns their number. */
    int take(int most) {
        int count = 0;
        while (count < most && (taken < read || readBatch())) {
            int from = stretches[taken];
            int left = stretches[taken + 1] - from;
            int length = Math.min(left, most - count);
            copy(from, length, count);
            count += length;
            if (length < left) {
                stretches[taken] += length;
            } else {
                count = memory.lists.inUse ? addListed(stretches[taken + 2], stretches[taken + 3], count) : count;
                taken += NUMBERS;
            }
        }
        return count;
    }

    private int addListed(int firstCell, int endCell, int listed) {
        CellLists lists = memory.lists;
        int count = listed;
        int cell = firstCell;
        do {
            for (long bits = lists.listedFrom(cell, endCell); bits != 0; bits &= bits - 1) {
                int entry = lists.first(cell + Long.numberOfTrailingZeros(bits));
                for (; entry != CellLists.NONE; entry = lists.next(entry)) {
                    copy(entry, 1, count);
                    words[count++ * entryWords] &= ~Integer.toUnsignedLong(CellLists.AWAY);
                }
            }
            cell = (cell | 63) + 1;
        } while (cell < endCell);
        return count;
    }

    private void copy(int first, int length, int place) {
        int end = Math.multiplyExact(place + length, entryWords);
        if (end > words.length) {
            words = Arrays.copyOf(words, end + end / 2);
        }
        MemorySegment.copy(
                Raw.exact(memory.entries),
                ValueLayout.JAVA_LONG_UNALIGNED,
                (long) first * entryWords * Long.BYTES,
                words,
                place * entryWords,
                length * entryWords);
    }

    private boolean readBatch() {
        int width = alongX.cells();
        int wrapped = alongX.wrapped(spanX);
        int first = (int) (spanX >>> 32);
        int end = first + (int) spanX - wrapped;
        int at = 0;
        int y = stepY;
        int z = stepZ;
        while (at <= NUMBERS * (BATCH - 2) && z < (int) spanZ) {
            int line = (alongZ.step(spanZ, z) * alongY.cells() + alongY.step(spanY, y)) * width;
            if (wrapped > 0) {
                at = read(line, line + wrapped, at);
            }
            at = read(line + first, line + end, at);
            if (++y == (int) spanY) {
                y = 0;
                z++;
            }
        }
        stepY = y;
        stepZ = z;
        taken = 0;
        read = at;
        return at > 0;
    }

    private int read(int from, int to, int at) {
        int firstCell = window.search(from);
        int endCell = firstCell + to - from;
        stretches[at] = memory.start(firstCell);
        stretches[at + 1] = memory.start(endCell);
        stretches[at + 2] = firstCell;
        stretches[at + 3] = endCell;
        return at + NUMBERS;
    }
}
