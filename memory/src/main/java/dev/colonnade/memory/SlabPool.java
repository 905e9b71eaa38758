package dev.colonnade.memory;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Hands out blocks from slabs, within a budget: best fit, with free neighbours merged. Blocks are large and
 * requests rare, so one lock is enough to let workers grow their buffers.
 */
public final class SlabPool implements AutoCloseable {
    private final Budget budget;
    private final LongFunction<RuntimeException> refusal;
    private final List<Slab> slabs = new ArrayList<>();
    private final NavigableSet<Block> free = new TreeSet<>(Block.BY_SIZE);
    private long serials;

    /** A descriptor that no range needs, kept so that scratch memory taken in every frame makes less garbage. */
    private @Nullable Block spare;

    private boolean closed;

    /** Creates an empty pool. {@code refusal} makes the exception for a request of so many bytes over the limit. */
    public SlabPool(long limit, LongFunction<RuntimeException> refusal) {
        this.budget = new Budget(limit);
        this.refusal = refusal;
    }

    boolean hasLimit() {
        return budget.hasLimit();
    }

    /** Returns the bytes taken from the system, in use or not. */
    public synchronized long reservedBytes() {
        return budget.used();
    }

    /** Returns the bytes of the limit that no block occupies. */
    public synchronized long unusedBytes() {
        long unused = budget.remaining();
        for (int i = 0; i < slabs.size(); i++) {
            unused += slabs.get(i).size() - slabs.get(i).liveBytes;
        }
        return unused;
    }

    public synchronized Block allocate(long bytes) {
        if (closed) {
            throw new IllegalStateException("The memory is closed");
        }
        long size = Block.align(Math.max(bytes, 1));
        Block block = slabs.isEmpty() ? null : free.ceiling(spare(slabs.getFirst(), 0, size, -1));
        if (block == null) {
            block = grow(size).first;
        } else {
            free.remove(block);
        }
        if (block.size > size) {
            Block rest = spare(block.slab, block.offset + size, block.size - size, serials++);
            spare = null;
            rest.link(block.next);
            block.link(rest);
            block.size = size;
            free.add(rest);
        }
        block.occupy();
        return block;
    }

    public synchronized void release(Block block) {
        if (!block.live) {
            throw new IllegalStateException("The block was released twice");
        }
        block.vacate();
        Block after = block.next;
        if (after != null && !after.live) {
            free.remove(after);
            block.size += after.size;
            block.link(after.next);
            spare = after;
        }
        Block before = block.previous;
        if (before != null && !before.live) {
            free.remove(before);
            before.size += block.size;
            before.link(block.next);
            free.add(before);
        } else {
            free.add(block);
        }
    }

    /** Returns unused memory to the system, moving the blocks of thinly used slabs into tight ones. */
    public synchronized void shrink() {
        dropEmptySlabs();
        for (Slab slab : List.copyOf(slabs)) {
            if (slab.liveBytes < slab.size() * 3 / 4 && slab.liveBytes <= budget.remaining()) {
                tighten(slab);
            }
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        free.clear();
        while (!slabs.isEmpty()) {
            drop(slabs.getLast());
        }
    }

    private Block spare(Slab slab, long offset, long size, long serial) {
        spare = spare == null ? new Block(slab, offset, size, serial) : spare.reuse(slab, offset, size, serial);
        return spare;
    }

    private Slab grow(long size) {
        if (size > budget.remaining()) {
            dropEmptySlabs();
        }
        if (size > budget.remaining()) {
            throw refusal.apply(size);
        }
        long affordable = budget.remaining() & -Block.ALIGNMENT;
        return open(Math.max(size, Math.min(Slab.sizeAfter(budget.used()), affordable)));
    }

    private Slab open(long bytes) {
        Slab slab;
        try {
            slab = new Slab(bytes, serials++);
        } catch (OutOfMemoryError e) {
            RuntimeException refused = refusal.apply(bytes);
            refused.addSuppressed(e);
            throw refused;
        }
        budget.take(bytes);
        slabs.add(slab);
        return slab;
    }

    private void dropEmptySlabs() {
        for (Slab slab : List.copyOf(slabs)) {
            if (slab.liveBytes == 0) {
                drop(slab);
                free.remove(slab.first);
            }
        }
    }

    private void tighten(Slab slab) {
        Slab tight = open(slab.liveBytes);
        Block last = null;
        for (Block block = slab.first; block != null; block = block.next) {
            if (!block.live) {
                free.remove(block);
                continue;
            }
            block.moveTo(tight, tight.liveBytes);
            block.previous = last;
            if (last == null) {
                tight.first = block;
            } else {
                last.next = block;
            }
            last = block;
        }
        Objects.requireNonNull(last).next = null;
        drop(slab);
    }

    private void drop(Slab slab) {
        spare = null;
        slab.close();
        slabs.remove(slab);
        budget.giveBack(slab.size());
    }
}
