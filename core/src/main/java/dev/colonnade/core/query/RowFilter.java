package dev.colonnade.core.query;

import dev.colonnade.core.change.SystemState;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.RowMask;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.memory.Raw;
import java.nio.ByteOrder;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** A condition that the rows of one archetype can differ in. */
interface RowFilter {
    /** Returns which of the candidates, bits for the 64 rows from {@code word * 64}, pass. */
    long narrow(Chunk chunk, int word, long candidates, @Nullable SystemState systemState);

    /** Returns false if it is cheap to tell that no row passes. */
    default boolean admits(Chunk chunk, @Nullable SystemState systemState) {
        return true;
    }

    /** Tests each row's entity, by its slot. */
    record ByEntity(IntPredicate test) implements RowFilter {
        @Override
        public long narrow(Chunk chunk, int word, long candidates, @Nullable SystemState systemState) {
            long passed = 0;
            for (long left = candidates; left != 0; left &= left - 1) {
                if (test.test(chunk.entityIndex(word << 6 | Long.numberOfTrailingZeros(left)))) {
                    passed |= Long.lowestOneBit(left);
                }
            }
            return passed;
        }
    }

    /** Compares a column of bytes with a value, eight rows at a time. Columns are padded to 64 bytes. */
    record ByValue(ComponentType type, int leaf, int value, boolean equal) implements RowFilter {
        /** Multiplying by it gathers bit 0 of each byte into the top byte. */
        private static final long GATHER = 0x0102_0408_1020_4080L;

        @Override
        public long narrow(Chunk chunk, int word, long candidates, @Nullable SystemState systemState) {
            long start = chunk.offsets[chunk.format.firstColumn(type) + leaf] + ((long) word << 6);
            long passed = 0;
            for (int row = 0; row < Long.SIZE; row += Long.BYTES) {
                long cells = Raw.getLong(chunk.data, start + row);
                long ordered = ByteOrder.nativeOrder().equals(ByteOrder.BIG_ENDIAN) ? Long.reverseBytes(cells) : cells;
                passed |= ((RowMask.bytesEqualTo(ordered, value) * GATHER) >>> 56) << row;
            }
            return (equal ? passed : ~passed) & candidates;
        }
    }
}
