package dev.colonnade.core.propagation;

import dev.colonnade.core.change.Access;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.type.Cells;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.LeafKind;
import dev.colonnade.memory.Raw;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Moves the values of some entities between their chunks and a batch's columns, a run of adjacent rows at a time. */
final class RowRuns {
    /** Below this many rows, a loop over the cells beats a bulk operation. */
    static final int LONG_RUN = 16;

    private final Storage storage;
    private final int[] locations = new int[Batch.ROWS];
    private final int[] lengths = new int[Batch.ROWS];
    private final int[] neighbours = new int[Batch.ROWS];
    private int runs;

    private int[] slots = {};
    private int from;
    private int to;

    /** Whether the runs are of archetypes' rows, and so hold for every type that is not sparse. */
    private boolean inArchetypes;

    RowRuns(Storage storage) {
        this.storage = storage;
    }

    /** Turns to the entities in a range of slots. The first is the batch's row 0. */
    void select(int[] newSlots, int first, int end) {
        slots = newSlots;
        from = first;
        to = end;
        inArchetypes = false;
    }

    /** Finds the entities' runs in their archetypes, and stores them from the index of the first entity on. */
    void saveRuns(int[] savedLocations, int[] savedLengths) {
        locate(null);
        System.arraycopy(locations, 0, savedLocations, from, runs);
        System.arraycopy(lengths, 0, savedLengths, from, runs);
    }

    /** Takes the runs that {@link #saveRuns} stored for the same entities. */
    void loadRuns(int[] savedLocations, int[] savedLengths) {
        runs = 0;
        for (int i = from; i < to; i += lengths[runs++]) {
            locations[runs] = savedLocations[from + runs];
            lengths[runs] = savedLengths[from + runs];
        }
        inArchetypes = true;
    }

    /** Copies the entities' values of a type to a batch's columns, from {@code column} on. */
    void gather(ComponentType type, Cells batch, int column) {
        locate(type.sparse ? type : null);
        for (int leaf = 0; leaf < type.leafCount; leaf++) {
            copy(type, leaf, batch, column + leaf, true);
        }
    }

    /** Replaces the entities' values of a type by a batch's, and marks those that differ as changed. */
    void scatter(ComponentType type, Cells batch, int column, Access access, boolean journals) {
        locate(type.sparse ? type : null);
        for (int run = 0, row = 0; run < runs; row += lengths[run++]) {
            Chunk chunk = storage.chunks.at(locations[run]);
            int first = locations[run] & Chunk.ROW_MASK;
            if (journals) {
                access.journal.save(access.requireSystem(), chunk, type, first, first + lengths[run]);
            }
            for (int i = 0; i < lengths[run]; i += Long.SIZE) {
                int count = Math.min(Long.SIZE, lengths[run] - i);
                long rows = differingRows(type, chunk, first + i, batch, column, row + i, count);
                stamp(chunk, chunk.format.firstColumn(type) + type.changedColumn(), first + i, rows, access.tick());
            }
        }
        for (int leaf = 0; leaf < type.leafCount; leaf++) {
            copy(type, leaf, batch, column + leaf, false);
        }
    }

    /** Finds the runs in a sparse type's table, or with null in the archetypes. */
    private void locate(@Nullable ComponentType sparse) {
        if (inArchetypes && sparse == null) {
            return;
        }
        inArchetypes = sparse == null;
        runs = 0;
        for (int i = from; i < to; i += lengths[runs++]) {
            int location =
                    sparse != null ? storage.locateSparse(sparse, slots[i]) : storage.entities.locationAt(slots[i]);
            locations[runs] = location;
            lengths[runs] = lengthOfRun(storage.chunks.at(location), location & Chunk.ROW_MASK, i);
        }
    }

    /** Counts the rows that hold the next entities. Reading the chunk's own slots spares a lookup for each. */
    private int lengthOfRun(Chunk chunk, int row, int index) {
        int most = Math.min(to - index, chunk.size - row);
        int length = 1;
        for (; length < Math.min(most, LONG_RUN); length++) {
            if (chunk.entityIndex(row + length) != slots[index + length]) {
                return length;
            }
        }
        while (length < most) {
            // In growing steps, so that what is read past the run's end is in proportion to its length.
            int step = Math.min(most - length, 8 * length);
            MemorySegment.copy(chunk.data, ValueLayout.JAVA_INT, chunk.offset(0, row + length), neighbours, 0, step);
            int same = Arrays.mismatch(neighbours, 0, step, slots, index + length, index + length + step);
            if (same >= 0) {
                return length + same;
            }
            length += step;
        }
        return length;
    }

    private void copy(ComponentType type, int leaf, Cells batch, int column, boolean toBatch) {
        int width = type.width(leaf);
        for (int run = 0, row = 0; run < runs; row += lengths[run++]) {
            Chunk chunk = storage.chunks.at(locations[run]);
            int own = chunk.format.firstColumn(type) + leaf;
            int first = locations[run] & Chunk.ROW_MASK;
            if (toBatch) {
                copy(chunk, own, first, batch, column, row, lengths[run], width);
            } else {
                copy(batch, column, row, chunk, own, first, lengths[run], width);
            }
        }
    }

    private static void copy(
            Cells source, int column, int row, Cells target, int targetColumn, int targetRow, int count, int width) {
        if (width == 0) {
            System.arraycopy(source.references[column], row, target.references[targetColumn], targetRow, count);
            return;
        }
        long at = source.offsets[column] + (long) row * width;
        long targetAt = target.offsets[targetColumn] + (long) targetRow * width;
        if (count == 1) {
            Raw.setBits(target.data, targetAt, width, Raw.getBits(source.data, at, width));
        } else {
            Raw.copy(source.data, at, target.data, targetAt, (long) count * width);
        }
    }

    /** Returns a bit for each of up to 64 rows whose value in a chunk differs from that in a batch. */
    private static long differingRows(
            ComponentType type, Chunk chunk, int row, Cells batch, int column, int batchRow, int count) {
        long all = -1L >>> (Long.SIZE - count);
        long rows = 0;
        int first = chunk.format.firstColumn(type);
        for (int leaf = 0; leaf < type.leafCount && rows != all; leaf++) {
            LeafKind kind = type.layout.leaves().get(leaf).kind();
            if (kind == LeafKind.REFERENCE) {
                for (int i = 0; i < count; i++) {
                    Object old = chunk.references[first + leaf][row + i];
                    rows |= old == batch.references[column + leaf][batchRow + i] ? 0 : 1L << i;
                }
            } else {
                long at = batch.offsets[column + leaf] + (long) batchRow * kind.width();
                rows |= differingCells(kind, chunk.data, chunk.offset(first + leaf, row), batch.data, at, count);
            }
        }
        return rows;
    }

    private static long differingCells(LeafKind kind, MemorySegment a, long atA, MemorySegment b, long atB, int count) {
        int width = kind.width();
        if (kind == LeafKind.FLOAT) {
            return differingFloats(Raw.exact(a), atA, Raw.exact(b), atB, count);
        }
        long cells = 0;
        for (int i = 0; i < count; i++) {
            long old = Raw.getBits(a, atA + (long) i * width, width);
            cells |= kind.sameValue(old, Raw.getBits(b, atB + (long) i * width, width)) ? 0 : 1L << i;
        }
        return cells;
    }

    private static long differingFloats(MemorySegment a, long atA, MemorySegment b, long atB, int count) {
        long cells = -1L >>> (Long.SIZE - count);
        for (int i = 0; i < count; i++) {
            float old = Raw.getFloat(a, atA + (long) i * Float.BYTES);
            float next = Raw.getFloat(b, atB + (long) i * Float.BYTES);
            // The first test settles all but equal values, zeros and NaNs.
            if (!(Math.abs(old - next) > 0) && Float.floatToIntBits(old) == Float.floatToIntBits(next)) {
                cells ^= 1L << i;
            }
        }
        return cells;
    }

    private static void stamp(Chunk chunk, int column, int first, long rows, long tick) {
        for (long left = rows; left != 0; ) {
            int start = Long.numberOfTrailingZeros(left);
            // Adding the lowest bit carries through its run of ones.
            long carried = left + Long.lowestOneBit(left);
            chunk.stamp(column, first + start, first + Long.numberOfTrailingZeros(carried), tick);
            left &= carried;
        }
    }
}
