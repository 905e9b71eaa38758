package dev.colonnade.core.storage;

import dev.colonnade.core.CoreError;
import dev.colonnade.memory.Block;
import dev.colonnade.memory.SlabPool;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/** Creates and frees chunks, and finds them by id. */
public final class ChunkStore {
    /** One short of what a location's 19 bits hold, so that a location plus one is still positive. */
    public static final int MAX_CHUNKS = (1 << 19) - 1;

    final SlabPool pool;
    private final IntArrayList freeIds = new IntArrayList();
    private Chunk[] byId = new Chunk[8];
    private int used;

    public ChunkStore(SlabPool pool) {
        this.pool = pool;
    }

    /** Returns the chunk that a row's location is in. */
    public Chunk at(int location) {
        return byId[location >>> Chunk.SHIFT];
    }

    Chunk create(Table table, int capacity) {
        if (freeIds.isEmpty() && used == MAX_CHUNKS) {
            throw CoreError.LIMIT_EXCEEDED.because(
                    "The world would need more than " + MAX_CHUNKS + " chunks.",
                    "Use fewer archetypes, or call shrink().");
        }
        Block block = pool.allocate(table.format.bytes(capacity));
        int id = freeIds.isEmpty() ? used++ : freeIds.removeAtIndex(freeIds.size() - 1);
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
        map.copy(chunk.install(block, map.target, capacity), 0, chunk, 0, chunk.size);
        pool.release(old);
    }

    /** Allocates blocks of these sizes, all or none. */
    List<Block> allocateAll(IntArrayList sizes) {
        List<Block> blocks = new ArrayList<>();
        try {
            sizes.each(size -> blocks.add(pool.allocate(size)));
            return blocks;
        } catch (RuntimeException e) {
            blocks.forEach(pool::release);
            throw e;
        }
    }

    @SuppressWarnings("NullAway") // No location points at a freed id.
    void free(Chunk chunk) {
        pool.release(chunk.block);
        chunk.data = MemorySegment.NULL;
        byId[chunk.id] = null;
        freeIds.add(chunk.id);
    }
}
