package dev.colonnade.memory;

import java.lang.foreign.MemorySegment;
import java.util.function.LongConsumer;

/** A paged array of {@code int}. It serves indices that few entities may be in, so its pages take only 4 KB. */
public final class IntArray extends PagedArray {
    private static final int SHIFT = 10;
    private static final int MASK = (1 << SHIFT) - 1;

    public IntArray(SlabPool pool) {
        super(pool, SHIFT, Integer.BYTES);
    }

    /** Returns any element, reserved or not. */
    public int get(long index) {
        MemorySegment page = page((int) (index >>> SHIFT));
        return page.byteSize() != 0 ? Raw.getInt(page, (index & MASK) << 2) : 0;
    }

    public void set(long index, int value) {
        Raw.setInt(pages[(int) (index >>> SHIFT)], (index & MASK) << 2, value);
    }

    /** Returns any element, reserved or not, and makes it zero. */
    public int take(long index) {
        MemorySegment page = page((int) (index >>> SHIFT));
        if (page.byteSize() == 0) {
            return 0;
        }
        int value = Raw.getInt(page, (index & MASK) << 2);
        if (value != 0) {
            Raw.setInt(page, (index & MASK) << 2, 0);
        }
        return value;
    }

    /** Returns two elements, reserved or not, as one value. The index of the first is even. */
    public long getPair(long index) {
        MemorySegment page = page((int) (index >>> SHIFT));
        return page.byteSize() != 0 ? Raw.getLong(page, (index & MASK) << 2) : 0;
    }

    public void setPair(long index, long value) {
        Raw.setLong(pages[(int) (index >>> SHIFT)], (index & MASK) << 2, value);
    }

    /** Tells the indices of the elements that are not zero, in ascending order. */
    public void forEachNonZero(LongConsumer action) {
        for (int number = 0; number < pages.length; number++) {
            MemorySegment page = page(number);
            for (long at = 0; at < page.byteSize(); at += Integer.BYTES) {
                if (Raw.getInt(page, at) != 0) {
                    action.accept((long) number << SHIFT | at >>> 2);
                }
            }
        }
    }
}
