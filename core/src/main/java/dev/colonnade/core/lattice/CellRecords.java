package dev.colonnade.core.lattice;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Coordinates;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.resource.ResourceCell;
import dev.colonnade.core.storage.Archetype;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.Index;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.type.Cells;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.Layout;
import dev.colonnade.memory.Bits;
import dev.colonnade.memory.Block;
import dev.colonnade.memory.Raw;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The index from cells to their entities, with a copy of their records in cell order. Workers read the copy while they
 * write the records themselves, and so see every cell as it was when their system started.
 */
public final class CellRecords extends Index {
    /** What a kernel reads in place of a leaf to get a cell's handle. */
    public static final int HANDLE = -1;

    private static final int NO_SLOT = -1;

    final ComponentType type;

    private final Storage storage;
    private final LatticeShape shape;
    private final ComponentType coordinates;
    private final Block block;

    /** Laid out as a chunk is: the slots, and then the leaves. */
    private final Cells copy = new Cells();

    private final int[] widths;
    private final BitSet members = new BitSet();

    /** Why not every cell has exactly one entity, or null if it does. */
    private @Nullable String problem;

    CellRecords(Storage storage, ResourceCell resource, LatticeShape shape, ComponentType type) {
        super(storage, resource.id, resource.descriptor.type().getSimpleName());
        this.storage = storage;
        this.shape = shape;
        this.type = type;
        this.coordinates = storage.types.component(Coordinates.class);
        this.followed = Bits.EMPTY.with(type.id).with(coordinates.id);
        this.widths = new int[type.leafCount + 1];
        copy.offsets = new int[widths.length];
        long bytes = 0;
        for (int column = 0; column < widths.length; column++) {
            widths[column] = column == 0 ? Integer.BYTES : type.width(column - 1);
            copy.offsets[column] = (int) bytes;
            bytes += (long) shape.cells() * widths[column];
        }
        this.block = storage.pool.allocate(bytes);
        copy.data = block.segment();
        block.onMove(() -> copy.data = block.segment());
    }

    /** Returns the size of the copy, whose offsets are of type {@code int}. */
    static long bytes(Layout record, int cells) {
        long row = Integer.BYTES;
        for (int leaf = 0; leaf < record.leaves().size(); leaf++) {
            row += record.leaves().get(leaf).kind().width();
        }
        return row * cells;
    }

    /** Reads a leaf of up to four bytes for a kernel, sign-extended. A negative number is of no cell. */
    public void read(int leaf, int[] numbers, int count, int[] values) {
        if (leaf >= type.leafCount) {
            return;
        }
        MemorySegment data = Raw.exact(copy.data);
        long start = copy.offsets[leaf + 1];
        int width = widths[leaf + 1];
        if (width == Integer.BYTES) {
            for (int i = 0; i < count; i++) {
                values[i] = Raw.getInt(data, start + ((long) Math.max(numbers[i], 0) << 2));
            }
            return;
        }
        for (int i = 0; i < count; i++) {
            values[i] = (int) Raw.getBits(data, start + (long) Math.max(numbers[i], 0) * width, width);
        }
    }

    /** Reads a leaf of eight bytes, or the {@link #HANDLE}. */
    public void read(int leaf, int[] numbers, int count, long[] values) {
        for (int i = 0; i < count; i++) {
            if (numbers[i] >= 0) {
                values[i] = leaf == HANDLE
                        ? storage.entities.handleAt(slotOf(numbers[i]))
                        : Raw.getLong(copy.data, copy.offsets[leaf + 1] + ((long) numbers[i] << 3));
            }
        }
    }

    /** Returns whether a kernel, which can neither rebuild nor throw, may read. */
    boolean isReady() {
        return isShared() && isCurrent() && problem == null;
    }

    /** Comes before each read. */
    void open() {
        ensureCurrent();
        if (problem != null) {
            throw incomplete();
        }
    }

    Entity entity(int cell) {
        return storage.entities.entityAt(slotOf(cell));
    }

    Object record(Layout layout, int cell) {
        return layout.codec().read(copy, 1, cell);
    }

    /** Returns the chunks of the cells' entities. */
    List<Chunk> chunks() {
        List<Chunk> chunks = new ArrayList<>();
        for (Archetype archetype : storage.archetypes.all()) {
            for (int number = 0; holdsCells(archetype) && number < archetype.chunkCount(); number++) {
                chunks.add(archetype.chunk(number));
            }
        }
        return chunks;
    }

    void release() {
        storage.indexes.remove(this);
        storage.pool.release(block);
        problem = "The lattice was removed.";
    }

    @Override
    protected void rebuild() {
        List<Chunk> chunks = chunks();
        problem = null;
        members.clear();
        if (!copyInOrder(chunks)) {
            members.clear();
            problem = scatter(chunks);
        }
    }

    @Override
    protected boolean onlyCopies(Bits types) {
        return problem == null && !types.has(coordinates.id);
    }

    /** The rows are in cell order if they have the copy's slots, which is much quicker to check than their coordinates. */
    @Override
    protected boolean reload() {
        int cell = 0;
        for (Chunk chunk : chunks()) {
            long at = (long) cell << 2;
            long bytes = (long) chunk.size << 2;
            if (MemorySegment.mismatch(chunk.data, 0, bytes, copy.data, at, at + bytes) >= 0) {
                return false;
            }
            copyRecords(chunk, cell);
            cell += chunk.size;
        }
        return true;
    }

    @Override
    protected void update(int slot, int location) {
        Chunk chunk = storage.chunks.at(location);
        if (!holdsCells((Archetype) chunk.table)) {
            remove(slot);
            return;
        }
        int row = location & Chunk.ROW_MASK;
        int cell = cellOf(chunk, row);
        if (problem == null && cell >= 0 && slotOf(cell) == slot) {
            copyRecord(chunk, row, cell);
        } else {
            outdate();
        }
    }

    @Override
    protected void remove(int slot) {
        if (problem != null || members.get(slot)) {
            outdate();
        }
    }

    /** Copies whole columns, if the rows are as {@code fill} leaves them: in cell order, in consecutive slots. */
    private boolean copyInOrder(List<Chunk> chunks) {
        int cell = 0;
        for (Chunk chunk : chunks) {
            if (chunk.size > shape.cells() - cell || !isInOrder(chunk, cell)) {
                return false;
            }
            Raw.copy(chunk.data, 0, copy.data, (long) cell << 2, (long) chunk.size << 2);
            copyRecords(chunk, cell);
            members.set(chunk.entityIndex(0), chunk.entityIndex(0) + chunk.size);
            cell += chunk.size;
        }
        return cell == shape.cells();
    }

    private boolean isInOrder(Chunk chunk, int firstCell) {
        MemorySegment data = Raw.exact(chunk.data);
        int first = chunk.format.firstColumn(coordinates);
        long xs = chunk.offsets[first];
        long ys = chunk.offsets[first + 1];
        long zs = chunk.offsets[first + 2];
        int firstSlot = chunk.entityIndex(0);
        int differences = 0;
        for (int start = 0; start < chunk.size; ) {
            Coordinates line = shape.coordinates(firstCell + start);
            int end = Math.min(chunk.size, start + shape.x().size() - line.x());
            for (long row = start; row < end; row++) {
                differences |= (Raw.getInt(data, row * Integer.BYTES) ^ (firstSlot + (int) row))
                        | (Raw.getInt(data, xs + row * Integer.BYTES) ^ (line.x() - start + (int) row))
                        | (Raw.getInt(data, ys + row * Integer.BYTES) ^ line.y())
                        | (Raw.getInt(data, zs + row * Integer.BYTES) ^ line.z());
            }
            start = end;
        }
        return differences == 0;
    }

    /** Copies a row at a time, and returns what is wrong with the rows, if anything is. */
    private @Nullable String scatter(List<Chunk> chunks) {
        copy.data.asSlice(0, (long) shape.cells() * Integer.BYTES).fill((byte) NO_SLOT);
        for (Chunk chunk : chunks) {
            for (int row = 0; row < chunk.size; row++) {
                int slot = chunk.entityIndex(row);
                int cell = cellOf(chunk, row);
                if (cell < 0) {
                    return "The cell " + storage.entities.entityAt(slot) + " is outside the lattice of " + shape
                            + " cells.";
                }
                if (slotOf(cell) != NO_SLOT) {
                    return "The cell " + shape.describe(shape.coordinates(cell)) + " has two entities, " + entity(cell)
                            + " and " + storage.entities.entityAt(slot) + ".";
                }
                Raw.setInt(copy.data, (long) cell << 2, slot);
                members.set(slot);
                copyRecord(chunk, row, cell);
            }
        }
        for (int cell = 0; cell < shape.cells(); cell++) {
            if (slotOf(cell) == NO_SLOT) {
                return "The cell " + shape.describe(shape.coordinates(cell)) + " has no entity with a " + type.name()
                        + ".";
            }
        }
        return null;
    }

    private void copyRecords(Chunk chunk, int firstCell) {
        int first = chunk.format.firstColumn(type);
        for (int column = 1; column < widths.length; column++) {
            long width = widths[column];
            long to = copy.offsets[column] + firstCell * width;
            Raw.copy(chunk.data, chunk.offsets[first + column - 1], copy.data, to, chunk.size * width);
        }
    }

    private void copyRecord(Chunk chunk, int row, int cell) {
        int first = chunk.format.firstColumn(type);
        for (int column = 1; column < widths.length; column++) {
            int width = widths[column];
            long bits = Raw.getBits(chunk.data, chunk.offsets[first + column - 1] + (long) row * width, width);
            Raw.setBits(copy.data, copy.offsets[column] + (long) cell * width, width, bits);
        }
    }

    private int cellOf(Chunk chunk, int row) {
        int first = chunk.format.firstColumn(coordinates);
        long at = (long) row << 2;
        return shape.find(
                Raw.getInt(chunk.data, chunk.offsets[first] + at),
                Raw.getInt(chunk.data, chunk.offsets[first + 1] + at),
                Raw.getInt(chunk.data, chunk.offsets[first + 2] + at));
    }

    private int slotOf(int cell) {
        return Raw.getInt(copy.data, (long) cell << 2);
    }

    private boolean holdsCells(Archetype archetype) {
        return archetype.signature.containsAll(followed);
    }

    private ColonnadeException incomplete() {
        return CoreError.INVALID_VALUE.because(
                String.valueOf(problem),
                "Give each cell one entity with Coordinates and a " + type.name() + ", as the lattice's fill does.");
    }
}
