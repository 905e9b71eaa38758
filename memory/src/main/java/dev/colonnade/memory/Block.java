package dev.colonnade.memory;

import java.lang.foreign.MemorySegment;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** A range of a slab, aligned to a cache line. Its contents are arbitrary when it is allocated. */
public final class Block {
    public static final int ALIGNMENT = 64;

    /** Best fit first. The serial breaks ties, so that placement is repeatable. */
    static final Comparator<Block> BY_SIZE =
            (a, b) -> a.size != b.size ? Long.compare(a.size, b.size) : Long.compare(a.serial, b.serial);

    long serial;
    Slab slab;
    long offset;
    long size;
    boolean live;

    @Nullable
    Block previous;

    @Nullable
    Block next;

    private MemorySegment segment = MemorySegment.NULL;
    private @Nullable Runnable onMove;

    Block(Slab slab, long offset, long size, long serial) {
        this.slab = slab;
        this.offset = offset;
        this.size = size;
        this.serial = serial;
    }

    /** Makes a block that is in no slab's list stand for another range. */
    Block reuse(Slab slab, long offset, long size, long serial) {
        this.slab = slab;
        this.offset = offset;
        this.size = size;
        this.serial = serial;
        previous = null;
        next = null;
        return this;
    }

    /** Rounds a size up to whole cache lines. */
    public static long align(long bytes) {
        return (bytes + ALIGNMENT - 1) & -ALIGNMENT;
    }

    public MemorySegment segment() {
        return segment;
    }

    /** Sets what to run after {@link SlabPool#shrink} has moved this block, for an owner that caches the segment. */
    public void onMove(Runnable action) {
        onMove = action;
    }

    void occupy() {
        live = true;
        slab.liveBytes += size;
        segment = slab.memory.asSlice(offset, size);
    }

    void vacate() {
        live = false;
        slab.liveBytes -= size;
        segment = MemorySegment.NULL;
        onMove = null;
    }

    void moveTo(Slab target, long targetOffset) {
        Raw.copy(segment, 0, target.memory, targetOffset, size);
        slab = target;
        offset = targetOffset;
        occupy();
        if (onMove != null) {
            onMove.run();
        }
    }

    /** Makes {@code after} the next block. */
    void link(@Nullable Block after) {
        next = after;
        if (after != null) {
            after.previous = this;
        }
    }
}
