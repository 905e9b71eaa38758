package dev.colonnade.memory;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An off-heap array that grows a page at a time, so growing never copies, and an untouched range costs nothing.
 * Elements start as zero. A write needs its page reserved first, which is the only step that can run out of budget.
 * One thread may reserve while others use other elements. The subclasses only add accessors for their element type.
 *
 * <p>The first pages can lie side by side in one block, the <em>head</em>. An access there skips the directory, and a
 * loop checks that one segment once. Only {@link #reserveInHead} and {@link #trimHead} make or move a head.
 */
public abstract sealed class PagedArray permits IntArray, LongArray {
    /** An array that has outgrown this keeps its head, since moving it would be a long pause. */
    static final long MOST_BYTES_MOVED = 16 << 20;

    /** A page in the head has no block of its own. */
    private record Page(int number, @Nullable Block block) {}

    private final SlabPool pool;
    private final int pageShift;
    private final int pageBytes;
    private final List<Page> reserved = new ArrayList<>();

    /** A page that is not reserved is the empty segment. */
    MemorySegment[] pages = new MemorySegment[0];

    /** The memory of the first pages. Those that are not reserved hold arbitrary bytes. */
    MemorySegment head = MemorySegment.NULL;

    private @Nullable Block headBlock;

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

    /**
     * As {@link #reserveUpTo}, and doubles the head if it is too short. That moves the elements, so no other thread may be
     * using them. A pool with a limit gets no head, whose spare room and second copy would decide what fits.
     */
    public final void reserveInHead(long length) {
        int needed = pagesFor(length);
        if (needed > headPages() && (long) reserved.size() * pageBytes <= MOST_BYTES_MOVED && !pool.hasLimit()) {
            moveHead(Math.max(needed, 2 * headPages()));
        }
        reserveUpTo(length);
    }

    /** Gives back the head's spare room. */
    public final void trimHead() {
        int used = headPages();
        while (used > 0 && page(used - 1).byteSize() == 0) {
            used--;
        }
        if (used < headPages()) {
            moveHead(used);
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
            pages[page.number].fill((byte) 0);
        }
    }

    /** Gives every page back, which makes every element zero and unreserved. */
    public final synchronized void release() {
        keep(0);
        replaceHead(null);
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
                Raw.copy(source, 0, pages[page.number], 0, pageBytes);
            } else {
                pages[page.number].fill((byte) 0);
            }
        }
    }

    /** Replaces the pages by those of another array of the same pool, which is left empty. */
    public final void takeOver(PagedArray other) {
        release();
        replaceHead(other.headBlock);
        other.headBlock = null;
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
        int end = pagesFor(length);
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
            if (page.block != null) {
                pool.release(page.block);
            }
        }
    }

    private int pagesFor(long length) {
        return (int) ((length - 1) >> pageShift) + 1;
    }

    private int headPages() {
        return (int) (head.byteSize() / pageBytes);
    }

    private void moveHead(int pageCount) {
        Block fresh = pool.allocate((long) pageCount * pageBytes);
        for (int i = 0; i < reserved.size(); i++) {
            Page page = reserved.get(i);
            if (page.number < pageCount) {
                Raw.copy(pages[page.number], 0, fresh.segment(), (long) page.number * pageBytes, pageBytes);
                if (page.block != null) {
                    pool.release(page.block);
                    reserved.set(i, new Page(page.number, null));
                }
            }
        }
        replaceHead(fresh);
    }

    private void replaceHead(@Nullable Block fresh) {
        if (headBlock != null) {
            pool.release(headBlock);
        }
        headBlock = fresh;
        followHead();
        if (fresh != null) {
            fresh.onMove(this::followHead);
        }
    }

    private void followHead() {
        head = headBlock == null ? MemorySegment.NULL : headBlock.segment();
        for (Page page : reserved) {
            pages[page.number] = memoryOf(page);
        }
    }

    private MemorySegment memoryOf(Page page) {
        return page.block != null ? page.block.segment() : head.asSlice((long) page.number * pageBytes, pageBytes);
    }

    private synchronized MemorySegment allocate(int number) {
        if (page(number).byteSize() == 0) {
            Page page = new Page(number, number < headPages() ? null : pool.allocate(pageBytes));
            memoryOf(page).fill((byte) 0);
            install(page);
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
        known[page.number] = memoryOf(page);
        pages = known;
        reserved.add(page);
        if (page.block != null) {
            page.block.onMove(() -> pages[page.number] = memoryOf(page));
        }
    }
}
