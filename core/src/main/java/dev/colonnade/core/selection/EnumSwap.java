package dev.colonnade.core.selection;

import dev.colonnade.core.change.Access;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.RowMask;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.memory.Raw;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.stream.IntStream;

/** Replaces one value of an enum component by another, in the rows of a mask. */
final class EnumSwap {
    /** For each 8 bits of a mask, the long whose bytes in memory are 1 for the rows that are set. */
    private static final long[] SPREAD =
            IntStream.range(0, 256).mapToLong(EnumSwap::spread).toArray();

    private final Access access;
    private final ComponentType type;
    private final Enum<?> to;
    private final long difference;
    int moved;

    @SuppressWarnings("EnumOrdinal") // The ordinal is what a column stores.
    EnumSwap(Access access, ComponentType type, Enum<?> from, Enum<?> to) {
        this.access = access;
        this.type = type;
        this.to = to;
        this.difference = from.ordinal() ^ to.ordinal();
    }

    /** Swaps the rows of a mask, all of which hold the old value. */
    void apply(Chunk chunk, long[] mask) {
        int size = chunk.size;
        if (!type.sparse) {
            if (access.actor != null && access.actor.undoesWrites) {
                access.journal.save(access.actor, chunk, type, 0, size);
            }
            flip(chunk.data, chunk.offsets[chunk.format.firstColumn(type)], mask, RowMask.words(size));
        }
        if (type.sparse || type.tracksChanged) {
            for (int row = RowMask.nextSet(mask, 0, size); row < size; row = RowMask.nextSet(mask, row + 1, size)) {
                if (type.sparse) {
                    access.replace(type, access.storage.locate(type, chunk.entityIndex(row)), to);
                } else {
                    access.stampChanged(type, chunk, row, row + 1);
                }
            }
        }
        moved += RowMask.count(mask, size);
    }

    /** Works on eight rows at a time. Columns are padded to 64 bytes. */
    private void flip(MemorySegment data, long column, long[] mask, int words) {
        for (int word = 0; word < words; word++) {
            long rows = mask[word];
            for (int row = 0; rows != 0 && row < Long.SIZE; row += Long.BYTES) {
                long at = column + ((long) word << 6) + row;
                Raw.setLong(data, at, Raw.getLong(data, at) ^ (SPREAD[(int) (rows >>> row) & 0xFF] * difference));
            }
        }
    }

    private static long spread(int bits) {
        long bytes = Long.expand(bits, 0x0101_0101_0101_0101L);
        return ByteOrder.nativeOrder().equals(ByteOrder.BIG_ENDIAN) ? Long.reverseBytes(bytes) : bytes;
    }
}
