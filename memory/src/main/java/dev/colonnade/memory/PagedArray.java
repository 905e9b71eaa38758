package dev.colonnade.memory;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An off-heap array that grows a page at a time, so growing never copies, and an untouched range costs nothing.
 * Elements start as zero. A write needs its page reserved first, which is the only step that can run out of budget.
 */
public abstract sealed class PagedArray permits IntArray, LongArray {
    static final int PAGE_SHIFT = 16;
    static final int PAGE_BYTES = 1 << PAGE_SHIFT;

    private final SlabPool pool;
    private final int elementShift;
    private @Nullable Block[] blocks = new Block[0];

    /** A page that is not reserved is the empty segment. */
    MemorySegment[] pages = new MemorySegment[0];

    /** Every element below this index is reserved. */
    private long reservedLength;

    PagedArray(SlabPool pool, int elementShift) {
        this.pool = pool;
        this.elementShift = elementShift;
    }

    /** Makes the elements from 0 up to {@code length} writable. If the budget runs out, it keeps no new page. */
    public final void reserveUpTo(long length) {
        if (reservedLength < length) {
            extendTo(length);
        }
    }

    /** Makes one element writable. */
    public final void reserve(long index) {
        int page = (int) (index >>> (PAGE_SHIFT - elementShift));
        if (!hasPage(page)) {
            allocate(page);
        }
    }

    /** Gives every page back, which makes every element zero and unreserved. */
    public final void release() {
        for (Block block : blocks) {
            if (block != null) {
                pool.release(block);
            }
        }
        blocks = new Block[0];
        pages = new MemorySegment[0];
        reservedLength = 0;
    }

    /** Reserves every page that another array has, so that {@link #copyFrom} cannot fail. */
    public final void reserveLike(PagedArray other) {
        for (int page = 0; page < other.pages.length; page++) {
            if (other.hasPage(page) && !hasPage(page)) {
                allocate(page);
            }
        }
    }

    /** Makes every element equal to that of an array that this one was reserved like. */
    public final void copyFrom(PagedArray other) {
        for (int page = 0; page < pages.length; page++) {
            if (other.hasPage(page)) {
                Raw.copy(other.pages[page], 0, pages[page], 0, PAGE_BYTES);
            } else if (hasPage(page)) {
                pages[page].fill((byte) 0);
            }
        }
    }

    /** Replaces the pages by those of another array of the same pool, which is left empty. */
    public final void takeOver(PagedArray other) {
        release();
        for (int page = 0; page < other.blocks.length; page++) {
            Block block = other.blocks[page];
            if (block != null) {
                install(page, block);
            }
        }
        other.blocks = new Block[0];
        other.release();
    }

    final boolean hasPage(int page) {
        return page < pages.length && Raw.exact(pages[page]).byteSize() != 0;
    }

    private void extendTo(long length) {
        int shift = PAGE_SHIFT - elementShift;
        int end = (int) ((length - 1) >>> shift) + 1;
        int[] missing = IntStream.range((int) (reservedLength >>> shift), end)
                .filter(page -> !hasPage(page))
                .toArray();
        try {
            IntStream.of(missing).forEach(this::allocate);
        } catch (RuntimeException e) {
            IntStream.of(missing).filter(this::hasPage).forEach(this::free);
            throw e;
        }
        reservedLength = (long) end << shift;
    }

    private void free(int page) {
        pool.release(Objects.requireNonNull(blocks[page]));
        blocks[page] = null;
        pages[page] = MemorySegment.NULL;
    }

    private void allocate(int page) {
        Block block = pool.allocate(PAGE_BYTES);
        block.segment().fill((byte) 0);
        install(page, block);
    }

    private void install(int page, Block block) {
        if (page >= pages.length) {
            int before = pages.length;
            int length = Math.max(page + 1, before * 2);
            blocks = Arrays.copyOf(blocks, length);
            pages = Arrays.copyOf(pages, length);
            Arrays.fill(pages, before, length, MemorySegment.NULL);
        }
        blocks[page] = block;
        pages[page] = block.segment();
        block.onMove(() -> pages[page] = block.segment());
    }
}
