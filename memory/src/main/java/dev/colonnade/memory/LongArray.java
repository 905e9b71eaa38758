package dev.colonnade.memory;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;

/** A paged off-heap array of {@code long}. */
public final class LongArray extends PagedArray {
    private static final int SHIFT = PAGE_SHIFT - 3;
    private static final int MASK = (1 << SHIFT) - 1;
    private static final int LOW_HALF = ByteOrder.nativeOrder().equals(ByteOrder.LITTLE_ENDIAN) ? 0 : Integer.BYTES;

    public LongArray(SlabPool pool) {
        super(pool, 3);
    }

    /** Returns any element, reserved or not. */
    public long get(int index) {
        return hasPage(index >>> SHIFT) ? getReserved(index) : 0;
    }

    /** Returns an element that is known to be reserved, with one test fewer than {@link #get}. */
    public long getReserved(int index) {
        return Raw.getLong(pages[index >>> SHIFT], (long) (index & MASK) << 3);
    }

    /** Reads the reserved elements at some indices. A stretch of consecutive ones is copied as a whole. */
    public void gather(int[] indices, int count, long[] values) {
        int from = 0;
        while (from < count) {
            int first = indices[from];
            int limit = Math.min(count, from + MASK + 1 - (first & MASK));
            int to = from + 1;
            while (to < limit && indices[to] - to == first - from) {
                to++;
            }
            if (to - from == 1) {
                values[from] = getReserved(first);
            } else {
                long start = (long) (first & MASK) << 3;
                MemorySegment.copy(pages[first >>> SHIFT], ValueLayout.JAVA_LONG, start, values, from, to - from);
            }
            from = to;
        }
    }

    public void set(int index, long value) {
        Raw.setLong(pages[index >>> SHIFT], (long) (index & MASK) << 3, value);
    }

    /** Sets reserved elements from {@code first} on, each to one of the high halves given and a shared low half. */
    public void setHalves(int first, int[] highs, int count, int low) {
        for (int done = 0; done < count; ) {
            MemorySegment page = pages[(first + done) >>> SHIFT];
            int start = (first + done) & MASK;
            int some = Math.min(count - done, MASK + 1 - start);
            for (int i = 0; i < some; i++) {
                Raw.setLong(page, (long) (start + i) << 3, (long) highs[done + i] << 32 | Integer.toUnsignedLong(low));
            }
            done += some;
        }
    }

    /** Replaces the low 32 bits of an element without reading it. */
    public void setLow(int index, int low) {
        Raw.setInt(pages[index >>> SHIFT], ((long) (index & MASK) << 3) + LOW_HALF, low);
    }

    /** Returns the page of a reserved element, for a loop that looks it up once for many elements. */
    public MemorySegment pageOf(int index) {
        return pages[index >>> SHIFT];
    }

    /** Returns where an element is in its page. */
    public static long offsetOf(int index) {
        return (long) (index & MASK) << 3;
    }

    public static boolean samePage(int a, int b) {
        return (a ^ b) >>> SHIFT == 0;
    }
}
