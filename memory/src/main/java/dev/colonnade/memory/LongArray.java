package dev.colonnade.memory;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A paged array of {@code long}. It serves tables that most entities are in, so its pages take 64 KB. */
public final class LongArray extends PagedArray {
    private static final int SHIFT = 13;
    static final int PAGE_BYTES = Long.BYTES << SHIFT;
    private static final int MASK = (1 << SHIFT) - 1;
    private static final int WORTH_A_COPY = 16;
    private static final int LOW_HALF = ByteOrder.nativeOrder().equals(ByteOrder.LITTLE_ENDIAN) ? 0 : Integer.BYTES;

    public LongArray(SlabPool pool) {
        super(pool, SHIFT, Long.BYTES);
    }

    /** Returns any element, reserved or not. */
    public long get(int index) {
        MemorySegment page = page(index >>> SHIFT);
        return page.byteSize() != 0 ? Raw.getLong(page, offsetOf(index)) : 0;
    }

    /** Returns an element that is known to be reserved, with one test fewer than {@link #get}. */
    public long getReserved(int index) {
        boolean inHead = isInHead(index);
        return Raw.getLong(inHead ? head : pages[index >>> SHIFT], inHead ? offsetInHead(index) : offsetOf(index));
    }

    public boolean isInHead(int index) {
        return offsetInHead(index) < Raw.exact(head).byteSize();
    }

    /** Reads the elements at a list's first indices, in bulk if they {@link #areConsecutive}. */
    public void gather(int[] indices, int count, boolean consecutive, long[] values) {
        if (consecutive) {
            read(indices[0], count, values);
            return;
        }
        for (int i = 0; i < count; i++) {
            values[i] = get(indices[i]);
        }
    }

    /** Reads elements from {@code first} on. */
    public void read(int first, int count, long[] values) {
        for (int done = 0; done < count; ) {
            int some = Math.min(count - done, leftInPage(first + done));
            MemorySegment page = page((first + done) >>> SHIFT);
            if (page.byteSize() == 0) {
                Arrays.fill(values, done, done + some, 0);
            } else {
                MemorySegment.copy(page, ValueLayout.JAVA_LONG, offsetOf(first + done), values, done, some);
            }
            done += some;
        }
    }

    /** Returns whether a list's first indices follow each other, and are enough to be worth a bulk copy. */
    public static boolean areConsecutive(int[] indices, int count) {
        if (count < WORTH_A_COPY || indices[count - 1] - indices[0] != count - 1) {
            return false;
        }
        // Without an early exit, the JIT vectorises the loop.
        int first = indices[0];
        int gaps = 0;
        for (int i = 0; i < count; i++) {
            gaps |= indices[i] - i - first;
        }
        return gaps == 0;
    }

    public void set(int index, long value) {
        Raw.setLong(pages[index >>> SHIFT], (long) (index & MASK) << 3, value);
    }

    /** Reserves an element and sets it. */
    public void put(int index, long value) {
        Raw.setLong(reserve(index), offsetOf(index), value);
    }

    /** Sets reserved elements from {@code first} on, each to one of the high halves given and a shared low half. */
    public void setHalves(int first, int[] highs, int count, int low) {
        for (int done = 0; done < count; ) {
            MemorySegment page = pages[(first + done) >>> SHIFT];
            int start = (first + done) & MASK;
            int some = Math.min(count - done, leftInPage(start));
            for (int i = 0; i < some; i++) {
                Raw.setLong(page, (long) (start + i) << 3, (long) highs[done + i] << 32 | Integer.toUnsignedLong(low));
            }
            done += some;
        }
    }

    /** Sets reserved elements from {@code first} on to values that count up from one. */
    public void setAscending(int first, int count, long firstValue) {
        for (int done = 0; done < count; ) {
            MemorySegment page = Raw.exact(pageOf(first + done));
            long start = offsetOf(first + done);
            int some = Math.min(count - done, leftInPage(first + done));
            for (long i = 0; i < some; i++) {
                Raw.setLong(page, start + i * Long.BYTES, firstValue + done + i);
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

    /** Returns how many more elements are reserved together with the first {@code length}. */
    public static int roomAfter(int length) {
        return -length & MASK;
    }

    public static boolean sharePage(int index, int other) {
        return (index ^ other) >>> SHIFT == 0;
    }

    /** Returns where an element is in its page. */
    public static long offsetOf(int index) {
        return (long) (index & MASK) << 3;
    }

    private static long offsetInHead(int index) {
        return Integer.toUnsignedLong(index) << 3;
    }

    private static int leftInPage(int index) {
        return MASK + 1 - (index & MASK);
    }
}
