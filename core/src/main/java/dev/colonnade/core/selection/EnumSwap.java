package dev.colonnade.core.selection;

import dev.colonnade.core.change.Access;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.RowMask;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.PackedValues;
import dev.colonnade.memory.Raw;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Replaces one value of an enum component by another, within the rows of a mask. */
final class EnumSwap {
    private static final long ONES = 0x0101_0101_0101_0101L;

    /** For each 8 bits of a mask, the long whose bytes in memory are 1 for the rows that are set. */
    private static final long[] SPREAD =
            IntStream.range(0, 256).mapToLong(EnumSwap::spread).toArray();

    private final Access access;
    private final ComponentType type;
    private final PackedValues packed;
    private final int old;
    private final long difference;
    int moved;

    @SuppressWarnings("EnumOrdinal") // The ordinal is what a column stores.
    EnumSwap(Access access, ComponentType type, Enum<?> from, Enum<?> to) {
        this.access = access;
        this.type = type;
        this.packed = PackedValues.of(to);
        this.old = from.ordinal();
        this.difference = from.ordinal() ^ to.ordinal();
    }

    /** Returns whether there is work to do row by row, for which the masks must have only rows with the old value. */
    boolean needsExactMasks() {
        return type.sparse || type.tracksChanged;
    }

    /** Swaps within a chunk's masked rows, or with no mask within all. */
    void apply(Chunk chunk, long @Nullable [] mask) {
        int size = chunk.size;
        if (!type.sparse) {
            if (access.systemState != null && access.systemState.undoesWrites) {
                access.journal.save(access.systemState, chunk, type, 0, size);
            }
            long column = chunk.offsets[chunk.format.firstColumn(type)];
            moved += mask == null ? swapAll(chunk.data, column, size) : swapMasked(chunk.data, column, size, mask);
        }
        if (mask != null && needsExactMasks()) {
            for (int row = RowMask.nextSet(mask, 0, size); row < size; row = RowMask.nextSet(mask, row + 1, size)) {
                if (type.sparse) {
                    access.replace(type, access.storage.locate(type, chunk.entityIndex(row)), packed, 0);
                    moved++;
                } else {
                    access.stampChanged(type, chunk, row, row + 1);
                }
            }
        }
    }

    private int swapAll(MemorySegment data, long column, int size) {
        int count = 0;
        int whole = size >>> 3;
        for (int group = 0; group < whole; group++) {
            count += swapEight(data, column + (long) group * Long.BYTES, ONES);
        }
        int rest = (1 << (size & 7)) - 1;
        return rest == 0 ? count : count + swapEight(data, column + (long) whole * Long.BYTES, SPREAD[rest]);
    }

    private int swapMasked(MemorySegment data, long column, int size, long[] mask) {
        int count = 0;
        for (int group = 0; group < (size + 7) >>> 3; group++) {
            long rows = SPREAD[(int) (mask[group >>> 3] >>> (group << 3)) & 0xFF];
            count += swapEight(data, column + (long) group * Long.BYTES, rows);
        }
        return count;
    }

    /** Columns are padded, so the last eight cells are in bounds. */
    private int swapEight(MemorySegment data, long at, long rows) {
        long cells = Raw.getLong(data, at);
        long moving = RowMask.bytesEqualTo(cells, old) & rows;
        Raw.setLong(data, at, cells ^ (moving * difference));
        return Long.bitCount(moving);
    }

    private static long spread(int bits) {
        long bytes = Long.expand(bits, ONES);
        return ByteOrder.nativeOrder().equals(ByteOrder.BIG_ENDIAN) ? Long.reverseBytes(bytes) : bytes;
    }
}
