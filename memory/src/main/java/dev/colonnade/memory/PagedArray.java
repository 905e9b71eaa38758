package dev.colonnade.memory;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * An off-heap array that grows a page at a time, so growing never copies, and an untouched range costs nothing.
 * Elements start as zero. A write needs its page reserved first, which is the only step that can run out of budget.
 * One thread may reserve while others use other elements. The subclasses only add accessors for their element type.
 */
public abstract sealed class PagedArray permits IntArray, LongArray {
    private record Page(int number, Block block) {}

    private final SlabPool pool;
    private final int pageShift;
    private final int pageBytes;
    private final List<Page> reserved = new ArrayList<>();

    /** A page that is not reserved is the empty segment. */
    MemorySegment[] pages = new MemorySegment[0];

    /** Every element below this index is reserved. */
    private long reservedLength;

    /** Creates an array whose pages have {@code 1 << pageShift} elements. */
    PagedArray(SlabPool pool, int pageShift, int elementBytes) {
        this.pool = pool;
        this.pageShift = pageShift;
        this.pageBytes = elementBytes << pageShift;
    }

    /** Makes the elements from 0 up to {@code length} writable. If the budget runs out, it keeps no new page. */
    public final void reserveUpTo(long length) {
        if (reservedLength < length) {
            extendTo(length);
        }
    }

    /** Makes one element writable, and returns its page. */
    public final MemorySegment reserve(long index) {
        int number = (int) (index >>> pageShift);
        MemorySegment page = page(number);
        return page.byteSize() != 0 ? page : allocate(number);
    }

    /** Makes every element zero, and keeps the pages. */
    public final void clear() {
        for (Page page : reserved) {
            page.block.segment().fill((byte) 0);
        }
    }

    /** Gives every page back, which makes every element zero and unreserved. */
    public final synchronized void release() {
        keep(0);
        pages = new MemorySegment[0];
        reservedLength = 0;
    }

    /** Reserves every page that another array has, so that {@link #copyFrom} cannot fail. */
    public final void reserveLike(PagedArray other) {
        for (Page page : other.reserved) {
            reserve((long) page.number << pageShift);
        }
    }

    /** Makes every element equal to that of an array that this one was reserved like. */
    public final void copyFrom(PagedArray other) {
        for (Page page : reserved) {
            MemorySegment source = other.page(page.number);
            if (source.byteSize() != 0) {
                Raw.copy(source, 0, page.block.segment(), 0, pageBytes);
            } else {
                page.block.segment().fill((byte) 0);
            }
        }
    }

    /** Replaces the pages by those of another array of the same pool, which is left empty. */
    public final void takeOver(PagedArray other) {
        release();
        other.reserved.forEach(this::install);
        other.reserved.clear();
        other.release();
    }

    /** Returns a page, which is empty if it is not reserved. */
    final MemorySegment page(int number) {
        MemorySegment[] known = pages;
        return Raw.exact(Integer.compareUnsigned(number, known.length) < 0 ? known[number] : MemorySegment.NULL);
    }

    private synchronized void extendTo(long length) {
        int end = (int) ((length - 1) >>> pageShift) + 1;
        int before = reserved.size();
        try {
            for (int number = (int) (reservedLength >>> pageShift); number < end; number++) {
                allocate(number);
            }
        } catch (RuntimeException e) {
            keep(before);
            throw e;
        }
        reservedLength = (long) end << pageShift;
    }

    /** Frees all pages but those that were reserved first. */
    private void keep(int count) {
        while (reserved.size() > count) {
            Page page = reserved.removeLast();
            pages[page.number] = MemorySegment.NULL;
            pool.release(page.block);
        }
    }

    private synchronized MemorySegment allocate(int number) {
        if (page(number).byteSize() == 0) {
            Block block = pool.allocate(pageBytes);
            block.segment().fill((byte) 0);
            install(new Page(number, block));
        }
        return pages[number];
    }

    private void install(Page page) {
        MemorySegment[] known = pages;
        if (page.number >= known.length) {
            known = Arrays.copyOf(known, Math.max(page.number + 1, known.length * 2));
            Arrays.fill(known, pages.length, known.length, MemorySegment.NULL);
        }
        // Other threads read without the lock. They must not find a page or a directory before it has been filled.
        VarHandle.releaseFence();
        known[page.number] = page.block.segment();
        pages = known;
        reserved.add(page);
        page.block.onMove(() -> pages[page.number] = page.block.segment());
    }
}
