package dev.colonnade.core.storage;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.memory.Block;
import dev.colonnade.memory.IntList;
import dev.colonnade.memory.SlabPool;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** Creates and frees chunks, and finds them and their columns by id. */
public final class ChunkStore {
    /** One short of what a location's 19 bits hold, so that a location plus one is still positive. */
    public static final int MAX_CHUNKS = (1 << 19) - 1;

    private static final int[] NO_COLUMNS = {};

    final SlabPool pool;
    private final IntList freeIds = new IntList();
    private Chunk[] byId = new Chunk[8];
    private int used;

    /** By chunk id, the chunk's memory. */
    private MemorySegment[] data = new MemorySegment[8];

    /** By type id, what {@link #columnsOf} returns. */
    private int[][] columns = new int[0][];

    public ChunkStore(SlabPool pool) {
        this.pool = pool;
    }

    /** Returns the chunk that a row's location is in. */
    public Chunk at(int location) {
        return byId[location >>> Chunk.SHIFT];
    }

    /**
     * Returns a type's flat table from chunk to columns, which spares a read by handle the way through the chunk's
     * format. Each chunk id has the type's first column, and then the offset of each leaf. All are 0 if it lacks the type.
     */
    public int[] columnsOf(ComponentType type) {
        return type.id < columns.length ? columns[type.id] : NO_COLUMNS;
    }

    /** Returns the first column of a type with so many leaves, in the chunk of a location, or 0 if it is absent. */
    public static int firstColumn(int[] columns, int leaves, int location) {
        return leafOffset(columns, leaves, -1, location);
    }

    /** Returns where a leaf's column starts in the chunk of a location, or 0 if the type is absent. */
    public static int leafOffset(int[] columns, int leaves, int leaf, int location) {
        int entry = (location >>> Chunk.SHIFT) * (leaves + 1) + leaf + 1;
        return Integer.compareUnsigned(entry, columns.length) < 0 ? columns[entry] : 0;
    }

    /** Returns the memory of the chunk that a row's location is in. */
    public MemorySegment dataAt(int location) {
        return data[location >>> Chunk.SHIFT];
    }

    /** Notes that a chunk has other memory. */
    void follow(Chunk chunk) {
        data[chunk.id] = chunk.data;
    }

    Chunk create(Table table, int capacity) {
        if (freeIds.isEmpty() && used == MAX_CHUNKS) {
            throw CoreError.LIMIT_EXCEEDED.because(
                    "The world would need more than " + MAX_CHUNKS + " chunks.",
                    "Use fewer archetypes, or call shrink().");
        }
        Block block = pool.allocate(table.format.bytes(capacity));
        int id = freeIds.isEmpty() ? used++ : freeIds.removeLast();
        if (id == byId.length) {
            byId = Arrays.copyOf(byId, id * 2);
            data = Arrays.copyOf(data, id * 2);
        }
        Chunk chunk = new Chunk(id, table);
        chunk.install(block, table.format, capacity);
        byId[id] = chunk;
        index(chunk);
        return chunk;
    }

    /** Moves a chunk's rows into a block that was allocated for another format or capacity. */
    void rehouse(Chunk chunk, Block block, ColumnMap map, int capacity) {
        Block old = Objects.requireNonNull(chunk.block);
        unindex(chunk);
        map.copy(chunk.install(block, map.target, capacity), 0, chunk, 0, chunk.size);
        index(chunk);
        pool.release(old);
    }

    /** Hands a chunk to a table with the same columns. */
    void transfer(Chunk chunk, Table table) {
        unindex(chunk);
        chunk.join(table);
        index(chunk);
    }

    /** Allocates blocks of these sizes, all or none. */
    List<Block> allocateAll(int[] sizes) {
        List<Block> blocks = new ArrayList<>();
        try {
            for (int size : sizes) {
                blocks.add(pool.allocate(size));
            }
            return blocks;
        } catch (RuntimeException e) {
            blocks.forEach(pool::release);
            throw e;
        }
    }

    @SuppressWarnings("NullAway") // No location points at a freed id.
    void free(Chunk chunk) {
        unindex(chunk);
        pool.release(chunk.block);
        chunk.data = MemorySegment.NULL;
        follow(chunk);
        byId[chunk.id] = null;
        freeIds.add(chunk.id);
    }

    private void index(Chunk chunk) {
        for (ComponentType type : chunk.format.types) {
            int entry = chunk.id * (type.leafCount + 1);
            int[] table = reserve(type, entry + type.leafCount + 1);
            int first = chunk.format.firstColumn(type);
            table[entry] = first;
            System.arraycopy(chunk.offsets, first, table, entry + 1, type.leafCount);
        }
    }

    private void unindex(Chunk chunk) {
        for (ComponentType type : chunk.format.types) {
            int entry = chunk.id * (type.leafCount + 1);
            Arrays.fill(columns[type.id], entry, entry + type.leafCount + 1, 0);
        }
    }

    private int[] reserve(ComponentType type, int length) {
        if (type.id >= columns.length) {
            int before = columns.length;
            columns = Arrays.copyOf(columns, 2 * type.id + 1);
            Arrays.fill(columns, before, columns.length, NO_COLUMNS);
        }
        if (columns[type.id].length < length) {
            columns[type.id] = Arrays.copyOf(columns[type.id], length + (length >> 2));
        }
        return columns[type.id];
    }
}
