package dev.colonnade.core.pass;

import dev.colonnade.core.storage.Archetype;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.memory.Block;
import dev.colonnade.memory.LongArray;
import dev.colonnade.memory.Raw;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Some leaves of a dense type, copied for one run into arrays by slot. Where each value is read many times, as over
 * links, that is cheaper than going from the slot to the row and the column each time. A value's location is its slot.
 */
final class SlotCopy {
    private static final int HOLDERS = -1;

    final ComponentType type;

    private final Storage storage;
    private final @Nullable Block[] leaves;
    private final int[] slots = new int[Chunk.ROWS];

    /** A byte for each slot, which is 0 if its entity has the type and otherwise -1; or null if all have it. */
    private @Nullable Block holders;

    private boolean isOpen;

    SlotCopy(Storage storage, ComponentType type) {
        this.storage = storage;
        this.type = type;
        this.leaves = new Block[type.leafCount];
    }

    void open() {
        for (int i = 0; !isOpen && holders == null && i < storage.archetypes.size(); i++) {
            Archetype archetype = storage.archetypes.get(i);
            if (archetype.size() > 0 && archetype.format.firstColumn(type) == 0) {
                holders = copy(HOLDERS, Byte.BYTES);
            }
        }
        isOpen = true;
    }

    void include(int leaf) {
        if (leaves[leaf] == null) {
            leaves[leaf] = copy(leaf, type.width(leaf));
        }
    }

    void close() {
        for (int leaf = 0; leaf < leaves.length; leaf++) {
            release(leaves[leaf]);
            leaves[leaf] = null;
        }
        release(holders);
        holders = null;
        isOpen = false;
    }

    /** Finds the locations for slots that are in use. */
    void locate(int[] wanted, int count, int[] locations) {
        if (holders == null) {
            System.arraycopy(wanted, 0, locations, 0, count);
            return;
        }
        MemorySegment absent = holders.segment();
        for (int i = 0; i < count; i++) {
            locations[i] = wanted[i] | Raw.getByte(absent, wanted[i]);
        }
    }

    void read(int leaf, int[] locations, int count, int[] cells) {
        MemorySegment values = Objects.requireNonNull(leaves[leaf]).segment();
        int width = type.width(leaf);
        if (width == Byte.BYTES) {
            readBytes(values, locations, count, cells);
            return;
        }
        for (int i = 0; i < count; i++) {
            cells[i] = locations[i] < 0 ? 0 : (int) Raw.getBits(values, (long) locations[i] * width, width);
        }
    }

    void read(int leaf, int[] locations, int count, long[] cells) {
        MemorySegment values = Objects.requireNonNull(leaves[leaf]).segment();
        for (int i = 0; i < count; i++) {
            cells[i] = locations[i] < 0 ? 0 : Raw.getLong(values, (long) locations[i] * Long.BYTES);
        }
    }

    private static void readBytes(MemorySegment values, int[] locations, int count, int[] cells) {
        for (int i = 0; i < count; i++) {
            cells[i] = locations[i] < 0 ? 0 : Raw.getByte(values, locations[i]);
        }
    }

    private Block copy(int leaf, int width) {
        Block block = storage.scratch.allocate((long) storage.entities.slots() * width);
        if (leaf == HOLDERS) {
            block.segment().fill((byte) -1);
        }
        for (int i = 0; i < storage.archetypes.size(); i++) {
            Archetype archetype = storage.archetypes.get(i);
            for (int number = 0; archetype.format.firstColumn(type) > 0 && number < archetype.chunkCount(); number++) {
                copy(archetype.chunk(number), leaf, width, block.segment());
            }
        }
        return block;
    }

    private void copy(Chunk chunk, int leaf, int width, MemorySegment target) {
        MemorySegment.copy(chunk.data, ValueLayout.JAVA_INT, chunk.offset(0, 0), slots, 0, chunk.size);
        if (leaf == HOLDERS) {
            for (int row = 0; row < chunk.size; row++) {
                Raw.setByte(target, slots[row], (byte) 0);
            }
            return;
        }
        long start = chunk.offset(chunk.format.firstColumn(type) + leaf, 0);
        if (LongArray.areConsecutive(slots, chunk.size)) {
            Raw.copy(chunk.data, start, target, (long) slots[0] * width, (long) chunk.size * width);
            return;
        }
        for (int row = 0; row < chunk.size; row++) {
            Raw.setBits(
                    target,
                    (long) slots[row] * width,
                    width,
                    Raw.getBits(chunk.data, start + (long) row * width, width));
        }
    }

    private void release(@Nullable Block block) {
        if (block != null) {
            storage.scratch.release(block);
        }
    }
}
