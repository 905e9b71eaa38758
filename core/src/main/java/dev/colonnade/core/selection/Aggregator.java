package dev.colonnade.core.selection;

import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.LeafKind;
import dev.colonnade.core.view.RowCursor;
import dev.colonnade.memory.ExactSum;
import dev.colonnade.memory.Raw;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Sums, counts or finds the extreme of one field, for one thread. Values are copied to the heap a strip at a time, and
 * each place in the strip keeps a result of its own. The JIT compiles such loops to SIMD without any JVM flag, and the
 * order of the additions is the same on every processor, wherever the chunks end.
 */
final class Aggregator implements Consumer<RowCursor> {
    private static final int STRIP = 512;
    private static final long EVERY_BYTE = 0x0101_0101_0101_0101L;
    private static final long LOW_BITS = 0x7F * EVERY_BYTE;

    enum Operation {
        SUM,
        MIN,
        MAX,
        COUNT_BY
    }

    private final Storage storage;
    private final byte[] bytes = new byte[STRIP];
    private final short[] shorts = new short[STRIP];
    private final int[] ints = new int[STRIP];
    private final long[] longs = new long[STRIP];
    private final float[] floats = new float[STRIP];
    private final double[] doubles = new double[STRIP];
    private final double[] results = new double[STRIP];
    private final int[] counts = new int[256];

    private Operation operation = Operation.SUM;
    private @Nullable ComponentType component;
    private int leaf;
    private LeafKind kind = LeafKind.INT;
    private int filled;
    private int count;

    /** A whole sum is {@code high} × 2³² + {@code low}, neither of which can overflow. */
    private long high;

    private long low;

    /** The sum of floats or doubles, in a world with identities. */
    private @Nullable ExactSum exact;

    Aggregator(Storage storage) {
        this.storage = storage;
    }

    void start(Operation next, ComponentType type, int leafNumber) {
        operation = next;
        component = type;
        leaf = leafNumber;
        kind = type.layout.leaves().get(leaf).kind();
        filled = 0;
        count = 0;
        high = 0;
        low = 0;
        exact = next == Operation.SUM && storage.identities.areUsed() ? new ExactSum() : null;
        Arrays.fill(counts, 0);
    }

    @Override
    public void accept(RowCursor run) {
        ComponentType type = Objects.requireNonNull(component);
        if (!type.sparse) {
            take(run.chunk(), type, run.from, run.to);
            return;
        }
        for (int row = run.from; row < run.to; row++) {
            int location = storage.locateSparse(type, run.chunk().entityIndex(row));
            take(storage.chunks.at(location), type, location & Chunk.ROW_MASK, (location & Chunk.ROW_MASK) + 1);
        }
    }

    void finish() {
        fold();
    }

    int count() {
        return count;
    }

    int countOf(int ordinal) {
        return counts[ordinal];
    }

    double sum() {
        if (!isFloating()) {
            return fitsLong() ? wholeSum() : high * 0x1p32 + low;
        }
        if (exact != null) {
            return exact.value();
        }
        double sum = 0;
        for (int i = 0; i < Math.min(count, STRIP); i++) {
            sum += results[i];
        }
        return sum;
    }

    boolean fitsLong() {
        long top = high + (low >> 32);
        return top == (int) top;
    }

    long wholeSum() {
        return (high << 32) + low;
    }

    double extreme() {
        double extreme = count == 0 ? Double.NaN : results[0];
        for (int i = 1; i < Math.min(count, STRIP); i++) {
            extreme = operation == Operation.MIN ? Math.min(extreme, results[i]) : Math.max(extreme, results[i]);
        }
        return extreme;
    }

    private boolean isFloating() {
        return kind == LeafKind.FLOAT || kind == LeafKind.DOUBLE;
    }

    private void take(Chunk chunk, ComponentType type, int from, int to) {
        MemorySegment data = Raw.exact(chunk.data);
        int column = chunk.format.firstColumn(type) + leaf;
        for (int row = from; row < to; ) {
            int n = Math.min(to - row, STRIP - filled);
            long at = chunk.offset(column, row);
            switch (kind) {
                case FLOAT -> MemorySegment.copy(data, ValueLayout.JAVA_FLOAT, at, floats, filled, n);
                case DOUBLE -> MemorySegment.copy(data, ValueLayout.JAVA_DOUBLE, at, doubles, filled, n);
                case INT -> MemorySegment.copy(data, ValueLayout.JAVA_INT, at, ints, filled, n);
                case LONG -> MemorySegment.copy(data, ValueLayout.JAVA_LONG, at, longs, filled, n);
                case SHORT, CHAR -> MemorySegment.copy(data, ValueLayout.JAVA_SHORT, at, shorts, filled, n);
                default -> MemorySegment.copy(data, ValueLayout.JAVA_BYTE, at, bytes, filled, n);
            }
            row += n;
            filled += n;
            if (filled == STRIP) {
                fold();
            }
        }
    }

    private void fold() {
        int n = filled;
        if (operation == Operation.COUNT_BY) {
            countOrdinals(n);
        } else if (operation == Operation.SUM && !isFloating()) {
            addWhole(n);
        } else {
            widenToDoubles(n);
            combine(n);
        }
        count += n;
        filled = 0;
    }

    private void combine(int n) {
        if (exact != null) {
            for (int i = 0; i < n; i++) {
                exact.add(doubles[i]);
            }
        } else if (count == 0) {
            System.arraycopy(doubles, 0, results, 0, n);
        } else if (operation == Operation.SUM) {
            for (int i = 0; i < n; i++) {
                results[i] += doubles[i];
            }
        } else if (operation == Operation.MIN) {
            for (int i = 0; i < n; i++) {
                results[i] = Math.min(results[i], doubles[i]);
            }
        } else {
            for (int i = 0; i < n; i++) {
                results[i] = Math.max(results[i], doubles[i]);
            }
        }
    }

    private void addWhole(int n) {
        if (kind == LeafKind.LONG) {
            long upper = 0;
            long lower = 0;
            for (int i = 0; i < n; i++) {
                upper += longs[i] >> 32;
                lower += longs[i] & 0xFFFF_FFFFL;
            }
            high += upper;
            low += lower;
            return;
        }
        widenToInts(n);
        // A strip's halves fit an int, which has twice as many lanes as a long.
        int upper = 0;
        int lower = 0;
        for (int i = 0; i < n; i++) {
            upper += ints[i] >> 16;
            lower += ints[i] & 0xFFFF;
        }
        low += ((long) upper << 16) + lower;
    }

    /** Compares eight ordinals to a long with each constant in turn, until all are accounted for. */
    private void countOrdinals(int n) {
        int words = n / Long.BYTES;
        MemorySegment.copy(MemorySegment.ofArray(bytes), ValueLayout.JAVA_LONG_UNALIGNED, 0, longs, 0, words);
        int left = words * Long.BYTES;
        for (int i = left; i < n; i++) {
            counts[bytes[i] & 0xFF]++;
        }
        for (int ordinal = 0; left > 0; ordinal++) {
            long pattern = ordinal * EVERY_BYTE;
            int found = 0;
            for (int i = 0; i < words; i++) {
                long differences = longs[i] ^ pattern;
                found += Long.bitCount(~(((differences & LOW_BITS) + LOW_BITS) | differences | LOW_BITS));
            }
            counts[ordinal] += found;
            left -= found;
        }
    }

    private void widenToDoubles(int n) {
        if (kind == LeafKind.FLOAT) {
            for (int i = 0; i < n; i++) {
                doubles[i] = floats[i];
            }
        } else if (kind == LeafKind.LONG) {
            for (int i = 0; i < n; i++) {
                doubles[i] = (double) longs[i];
            }
        } else if (kind != LeafKind.DOUBLE) {
            widenToInts(n);
            for (int i = 0; i < n; i++) {
                doubles[i] = ints[i];
            }
        }
    }

    private void widenToInts(int n) {
        if (kind == LeafKind.BOOLEAN) {
            // Raw access may have left any byte but 0 for true.
            for (int i = 0; i < n; i++) {
                ints[i] = (bytes[i] | -bytes[i]) >>> 31;
            }
        } else if (kind == LeafKind.BYTE) {
            for (int i = 0; i < n; i++) {
                ints[i] = bytes[i];
            }
        } else if (kind != LeafKind.INT) {
            int mask = kind == LeafKind.CHAR ? 0xFFFF : -1;
            for (int i = 0; i < n; i++) {
                ints[i] = shorts[i] & mask;
            }
        }
    }
}
