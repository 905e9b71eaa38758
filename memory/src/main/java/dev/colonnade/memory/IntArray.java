package dev.colonnade.memory;

import java.lang.foreign.MemorySegment;

/** A paged off-heap array of {@code int}. */
public final class IntArray extends PagedArray {
    private static final int SHIFT = PAGE_SHIFT - 2;
    private static final int MASK = (1 << SHIFT) - 1;

    public IntArray(SlabPool pool) {
        super(pool, 2);
    }

    /** Returns any element, reserved or not. */
    public int get(long index) {
        int page = (int) (index >>> SHIFT);
        return hasPage(page) ? Raw.getInt(pages[page], (index & MASK) << 2) : 0;
    }

    public void set(long index, int value) {
        Raw.setInt(pages[(int) (index >>> SHIFT)], (index & MASK) << 2, value);
    }

    /** Returns the page of a reserved element, for a loop that looks it up once for many elements. */
    public MemorySegment pageOf(int index) {
        return pages[index >>> SHIFT];
    }

    /** Returns where an element is in its page. */
    public static long offsetOf(int index) {
        return (long) (index & MASK) << 2;
    }
}
