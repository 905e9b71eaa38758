package dev.colonnade.core.storage;

import dev.colonnade.memory.Block;
import dev.colonnade.memory.Raw;
import dev.colonnade.memory.SlabPool;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A long per entity slot, zero until written. Unlike the paged arrays, it may grow while workers write other slots. */
public final class WordArray {
    private static final int PAGE_SHIFT = 13;
    private static final int PAGE_MASK = (1 << PAGE_SHIFT) - 1;

    private final SlabPool pool;
    private final List<Block> blocks = new ArrayList<>();
    private volatile @Nullable MemorySegment[] pages = new MemorySegment[0];

    public WordArray(SlabPool pool) {
        this.pool = pool;
    }

    public long get(int slot) {
        MemorySegment page = pageOf(slot);
        return page == null ? 0 : Raw.getLong(page, offset(slot));
    }

    /** Reads the words of a list's first slots. Consecutive slots, the usual case, are copied in bulk. */
    public void gather(int[] slots, int count, boolean consecutive, long[] words) {
        if (!consecutive) {
            for (int i = 0; i < count; i++) {
                words[i] = get(slots[i]);
            }
            return;
        }
        for (int from = 0, to; from < count; from = to) {
            to = Math.min(count, from + PAGE_MASK + 1 - (slots[from] & PAGE_MASK));
            MemorySegment page = pageOf(slots[from]);
            if (page == null) {
                Arrays.fill(words, from, to, 0);
            } else {
                MemorySegment.copy(page, ValueLayout.JAVA_LONG, offset(slots[from]), words, from, to - from);
            }
        }
    }

    /** Writes a word, or throws for lack of memory. */
    public void set(int slot, long word) {
        Raw.setLong(reserve(slot), offset(slot), word);
    }

    /** Returns the page of a slot, or throws for lack of memory. */
    public MemorySegment reserve(int slot) {
        MemorySegment page = pageOf(slot);
        return page == null ? allocate(slot) : page;
    }

    /** Takes a page wherever another array has one. */
    public void reserveLike(WordArray other) {
        other.firstSlots().forEach(this::allocate);
    }

    public void copyFrom(WordArray other) {
        reserveLike(other);
        firstSlots().forEach(slot -> {
            MemorySegment source = other.pageOf(slot);
            if (source == null) {
                allocate(slot).fill((byte) 0);
            } else {
                allocate(slot).copyFrom(source);
            }
        });
    }

    /** Makes every word zero, and keeps the pages. */
    public void clear() {
        blocks.forEach(block -> block.segment().fill((byte) 0));
    }

    /** Gives every page back, which makes every word zero. */
    public synchronized void release() {
        pages = new MemorySegment[0];
        blocks.forEach(pool::release);
        blocks.clear();
    }

    /** Returns where a slot's word is in its page. */
    public static long offset(int slot) {
        return (long) (slot & PAGE_MASK) << 3;
    }

    public static boolean samePage(int a, int b) {
        return (a ^ b) >>> PAGE_SHIFT == 0;
    }

    private IntStream firstSlots() {
        return IntStream.range(0, pages.length).map(page -> page << PAGE_SHIFT).filter(slot -> pageOf(slot) != null);
    }

    private @Nullable MemorySegment pageOf(int slot) {
        @Nullable MemorySegment[] known = pages;
        return slot >>> PAGE_SHIFT < known.length ? known[slot >>> PAGE_SHIFT] : null;
    }

    private synchronized MemorySegment allocate(int slot) {
        MemorySegment page = pageOf(slot);
        if (page != null) {
            return page;
        }
        Block block = pool.allocate((long) Long.BYTES << PAGE_SHIFT);
        blocks.add(block);
        block.segment().fill((byte) 0);
        Runnable publish = () -> {
            @Nullable MemorySegment[] copy = Arrays.copyOf(pages, Math.max(pages.length, (slot >>> PAGE_SHIFT) + 1));
            copy[slot >>> PAGE_SHIFT] = block.segment();
            pages = copy;
        };
        publish.run();
        block.onMove(publish);
        return block.segment();
    }
}
