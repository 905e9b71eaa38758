package dev.colonnade.memory;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** An off-heap stack of byte ranges, each within one page. After a push or a pop, the range is at the top's position. */
public final class ByteStack {
    /** The largest range. */
    public static final int PAGE_BYTES = 64 << 10;

    private final SlabPool pool;
    private final List<Block> pages = new ArrayList<>();

    /** How full each page below the current one is. */
    private int[] filled = new int[4];

    private int page = -1;
    private int top = PAGE_BYTES;
    private MemorySegment segment = MemorySegment.NULL;

    public ByteStack(SlabPool pool) {
        this.pool = pool;
    }

    /** Returns the page that holds the range last pushed or popped. */
    public MemorySegment segment() {
        return segment;
    }

    /** Makes room for a range and returns its offset in {@link #segment}. */
    public int push(int bytes) {
        if (top + bytes > PAGE_BYTES) {
            nextPage();
        }
        top += bytes;
        return top - bytes;
    }

    /** Takes off the last range, whose size the caller knows, and returns its offset in {@link #segment}. */
    public int pop(int bytes) {
        if (top == 0) {
            turnTo(page - 1);
            top = filled[page];
        }
        top -= bytes;
        return top;
    }

    /** Returns the stack's height, for {@link #truncate}. */
    public long mark() {
        return (long) page << 32 | top;
    }

    /** Drops all that was pushed since the mark was taken. */
    public void truncate(long mark) {
        turnTo((int) (mark >> 32));
        top = (int) mark;
    }

    /** Empties the stack and keeps its pages. */
    public void clear() {
        page = -1;
        top = PAGE_BYTES;
    }

    /** Empties the stack and gives its pages back. */
    public void release() {
        clear();
        pages.forEach(pool::release);
        pages.clear();
    }

    private void nextPage() {
        if (page + 1 == pages.size()) {
            pages.add(pool.allocate(PAGE_BYTES));
            if (pages.size() > filled.length) {
                filled = Arrays.copyOf(filled, filled.length * 2);
            }
        }
        if (page >= 0) {
            filled[page] = top;
        }
        turnTo(page + 1);
        top = 0;
    }

    private void turnTo(int number) {
        page = number;
        segment = number < 0 ? MemorySegment.NULL : pages.get(number).segment();
    }
}
