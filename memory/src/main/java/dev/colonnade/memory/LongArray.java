package dev.colonnade.memory;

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

    public void set(int index, long value) {
        Raw.setLong(pages[index >>> SHIFT], (long) (index & MASK) << 3, value);
    }

    /** Replaces the low 32 bits of an element without reading it. */
    public void setLow(int index, int low) {
        Raw.setInt(pages[index >>> SHIFT], ((long) (index & MASK) << 3) + LOW_HALF, low);
    }
}
