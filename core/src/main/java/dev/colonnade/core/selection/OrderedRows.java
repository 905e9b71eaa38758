package dev.colonnade.core.selection;

import dev.colonnade.core.change.Access;
import dev.colonnade.core.query.Matcher;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.view.Cursors;
import dev.colonnade.core.view.RowCursor;
import dev.colonnade.memory.Block;
import dev.colonnade.memory.Raw;
import dev.colonnade.memory.SlabPool;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/** The locations of a query's rows, put in an order. The list is off the heap, and lasts for one iteration. */
public final class OrderedRows {
    /** An entry is a location and, when sorting, its key. */
    private static final int KEY = Integer.BYTES;

    private static final int RADIX = 1 << Byte.SIZE;

    private final Order order;
    private final long stride;
    private final MemorySegment memory;
    /** Where the entries start. Sorting moves them between two halves of the memory. */
    private long base;

    private int size;
    private long keyBitsSet;
    private long keyBitsClear;

    private OrderedRows(Order order, long stride, MemorySegment memory) {
        this.order = order;
        this.stride = stride;
        this.memory = memory;
    }

    /** Puts a cursor on each matching row in turn, as a run of one. The rows and their order are fixed beforehand. */
    public static void visit(Access access, Matcher matcher, Order order, Cursors cursors, Consumer<RowCursor> action) {
        walk(access, matcher, order, cursors, false, cursor -> {
            while (cursor.advance()) {
                action.accept(cursor);
            }
        });
    }

    /** Hands over a cursor that is in front of the matching rows, to {@linkplain RowCursor#advance advance} through. */
    public static void walk(
            Access access,
            Matcher matcher,
            Order order,
            Cursors cursors,
            boolean skipHidden,
            Consumer<RowCursor> walker) {
        Storage storage = access.storage;
        matcher.narrow();
        long most = matcher.mostRows();
        boolean sorted = order instanceof Order.Sorted;
        long stride = sorted ? KEY + Long.BYTES : KEY;
        long bytes = most * stride * (sorted ? 2 : 1);
        if (access.onWorker && bytes > access.requireSystem().scratchLimit) {
            throw storage.scratchRefusal(bytes - access.requireSystem().scratchLimit);
        }
        // Whether two workers' lists exist at the same time must not decide whether they fit.
        SlabPool pool = access.onWorker ? storage.scratch : storage.pool;
        Block block = pool.allocate(bytes);
        RowCursor cursor = cursors.push();
        try {
            OrderedRows rows = new OrderedRows(order, stride, block.segment());
            matcher.forEachChunk(chunk -> {
                if (cursor.open(matcher, chunk)) {
                    while (cursor.nextRun()) {
                        rows.add(cursor);
                    }
                }
            });
            rows.arrange();
            cursor.follow(rows.memory, rows.base, stride, rows.size, skipHidden);
            walker.accept(cursor);
        } catch (IllegalStateException e) {
            throw storage.guard.explain(e);
        } finally {
            cursors.pop();
            if (!storage.guard.isClosed()) {
                pool.release(block);
            }
        }
    }

    private void add(RowCursor run) {
        Chunk chunk = run.chunk();
        int count = run.to - run.from;
        for (int i = 0; i < count; i++) {
            Raw.setInt(memory, (size + i) * stride, chunk.location(run.from + i));
        }
        if (order instanceof Order.Sorted sorted) {
            long start = sorted.columns().start(0, run);
            int width = sorted.kind().width();
            for (int i = 0; i < count; i++) {
                long key = sorted.key(Raw.getBits(chunk.data, start + (long) i * width, width));
                Raw.setLong(memory, (size + i) * stride + KEY, key);
                keyBitsSet |= key;
                keyBitsClear |= ~key;
            }
        }
        size += count;
    }

    private void arrange() {
        if (order instanceof Order.Shuffled(long seed)) {
            shuffle(new SplittableRandom(seed));
            return;
        }
        int[] places = new int[RADIX];
        for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
            if (digit(keyBitsSet & keyBitsClear, shift) != 0) {
                sortByDigit(shift, places);
            }
        }
    }

    private void shuffle(SplittableRandom random) {
        for (int i = size - 1; i > 0; i--) {
            long other = Math.unsignedMultiplyHigh(random.nextLong(), i + 1L) * stride;
            int location = Raw.getInt(memory, other);
            Raw.setInt(memory, other, Raw.getInt(memory, i * stride));
            Raw.setInt(memory, i * stride, location);
        }
    }

    /** One pass of a radix sort, which is stable. */
    private void sortByDigit(int shift, int[] places) {
        Arrays.fill(places, 0);
        for (int i = 0; i < size; i++) {
            places[digit(Raw.getLong(memory, base + i * stride + KEY), shift)]++;
        }
        for (int digit = 1; digit < RADIX; digit++) {
            places[digit] += places[digit - 1];
        }
        long otherHalf = size * stride - base;
        for (int i = size - 1; i >= 0; i--) {
            long key = Raw.getLong(memory, base + i * stride + KEY);
            long target = otherHalf + --places[digit(key, shift)] * stride;
            Raw.setInt(memory, target, Raw.getInt(memory, base + i * stride));
            Raw.setLong(memory, target + KEY, key);
        }
        base = otherHalf;
    }

    private static int digit(long key, int shift) {
        return (int) (key >>> shift) & (RADIX - 1);
    }
}
