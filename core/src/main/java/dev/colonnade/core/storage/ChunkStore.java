package dev.colonnade.core.storage;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.type.ColumnTable;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.memory.Block;
import dev.colonnade.memory.IntList;
import dev.colonnade.memory.SlabPool;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Creates and frees chunks, and finds them by id. */
public final class ChunkStore {
    /** One short of what a location's 19 bits hold, so that a location plus one is still positive. */
    public static final int MAX_CHUNKS = (1 << 19) - 1;

    final SlabPool pool;
    private final IntList freeIds = new IntList();
    private Chunk[] byId = new Chunk[8];
    private int used;

    /** Whether these are the chunks that reads by handle reach, which each type's {@link ColumnTable} lists. */
    private final boolean listed;

    /** Creates a store for rows that are not the world's own, such as events or a checkpoint's copies. */
    public ChunkStore(SlabPool pool) {
        this(pool, false);
    }

    ChunkStore(SlabPool pool, boolean listed) {
        this.pool = pool;
        this.listed = listed;
    }

    /** Returns the chunk that a row's location is in. */
    public Chunk at(int location) {
        return byId[location >>> Chunk.SHIFT];
    }

    /** Notes that a chunk has other memory. */
    void follow(Chunk chunk) {
        listBeyond(chunk, null);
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
        }
        Chunk chunk = new Chunk(id, table);
        chunk.install(block, table.format, capacity);
        byId[id] = chunk;
        return chunk;
    }

    /** Moves a chunk's rows into a block that was allocated for another format or capacity. */
    void rehouse(Chunk chunk, Block block, ColumnMap map, int capacity) {
        Block old = Objects.requireNonNull(chunk.block);
        unlistBeyond(chunk, map.target);
        map.copy(chunk.install(block, map.target, capacity), 0, chunk, 0, chunk.size);
        pool.release(old);
    }

    /** Hands a chunk to a table with the same columns. */
    void transfer(Chunk chunk, Table table) {
        RowFormat before = chunk.format;
        unlistBeyond(chunk, table.format);
        chunk.join(table);
        listBeyond(chunk, before);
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
        unlistBeyond(chunk, null);
        pool.release(chunk.block);
        chunk.data = MemorySegment.NULL;
        byId[chunk.id] = null;
        freeIds.add(chunk.id);
    }

    /** Lists a chunk under those of its types that another format lacks. */
    private void listBeyond(Chunk chunk, @Nullable RowFormat other) {
        for (int i = 0; listed && i < chunk.format.types.size(); i++) {
            ComponentType type = chunk.format.types.get(i);
            if (other == null || other.firstColumn(type) == 0) {
                type.columns.put(chunk.id, chunk, chunk.format.firstColumn(type));
            }
        }
    }

    private void unlistBeyond(Chunk chunk, @Nullable RowFormat other) {
        for (int i = 0; listed && i < chunk.format.types.size(); i++) {
            ComponentType type = chunk.format.types.get(i);
            if (other == null || other.firstColumn(type) == 0) {
                type.columns.remove(chunk.id);
            }
        }
    }
}
