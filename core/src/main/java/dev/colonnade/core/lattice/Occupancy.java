package dev.colonnade.core.lattice;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Coordinates;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Disabled;
import dev.colonnade.core.Entity;
import dev.colonnade.core.resource.ResourceCell;
import dev.colonnade.core.storage.Archetype;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.Index;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.memory.Block;
import dev.colonnade.memory.Raw;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** The index from cells to the agents in them. Nothing that it answers depends on the order of past changes. */
final class Occupancy extends Index {
    /** Stands for a cell in the place of an agent that is out of bounds. Others have their cell's number plus 1. */
    private static final int OUTSIDE = -1;

    final CellBits bits;
    final AgentFields fields;

    private final Storage storage;
    private final LatticeShape shape;
    private final boolean onePerCell;
    private final ComponentType disabled;
    private final CellTrees trees;
    private final Block block;

    /** The root of each cell's tree. It counts only where the cell's bit is set, so a rebuild need not clear it. */
    private MemorySegment roots;

    private int inside;
    private int outside;

    /** The changes that it has followed since it was last read. */
    private int unread;

    Occupancy(Storage storage, ResourceCell resource, LatticeShape shape, AgentFields fields, boolean onePerCell) {
        super(storage, resource.id, resource.descriptor.type().getSimpleName());
        this.storage = storage;
        this.shape = shape;
        this.fields = fields;
        this.onePerCell = onePerCell;
        this.disabled = storage.types.component(Disabled.class);
        ComponentType identity = storage.types.fixIdentity();
        this.followed = fields.types.with(disabled.id).with(identity == null ? disabled.id : identity.id);
        this.trees = new CellTrees(storage.pool, identity != null);
        this.block = storage.pool.allocate((long) shape.cells() * Integer.BYTES);
        try {
            this.bits = new CellBits(storage.pool, shape.cells(), fields.kinds());
        } catch (RuntimeException e) {
            storage.pool.release(block);
            throw e;
        }
        this.roots = block.segment();
        block.onMove(() -> roots = block.segment());
    }

    /** Comes before each read. It brings the index up to date, and throws if an agent is where it may not be. */
    void open() {
        ensureCurrent();
        if (unread != 0) {
            // Workers that race here all store the same.
            unread = 0;
        }
        if (outside > 0 || (onePerCell && hasSharedCells())) {
            throw misplaced();
        }
    }

    /** Returns the number of a plane's agents in a run of cells. */
    int count(int plane, int from, int to) {
        return hasSharedCells() ? countShared(plane, from, to) : bits.count(plane, from, to);
    }

    /** Returns the number of a plane's agents in one cell. */
    int countAt(int plane, int cell) {
        if (!bits.has(plane, cell)) {
            return 0;
        }
        return hasSharedCells() ? end(root(cell), plane) - start(root(cell), plane) : 1;
    }

    /** Adds a plane's agents in a run of cells to a list. */
    void list(int plane, int from, int to, List<Entity> found) {
        for (int cell = bits.next(plane, from, to); cell < to; cell = bits.next(plane, cell + 1, to)) {
            int root = root(cell);
            for (int n = start(root, plane), end = end(root, plane); n < end; n++) {
                found.add(entityIn(trees.nth(root, n)));
            }
        }
    }

    /** Skips so many of a plane's agents in a run. Returns the complement of the next one's node, or how many are left. */
    int skipAgents(int plane, int from, int to, int count) {
        int left = count;
        for (int cell = bits.next(plane, from, to); cell < to; cell = bits.next(plane, cell + 1, to)) {
            int root = root(cell);
            int start = start(root, plane);
            int here = end(root, plane) - start;
            if (left < here) {
                return ~trees.nth(root, start + left);
            }
            left -= here;
        }
        return left;
    }

    Entity entityIn(int node) {
        return storage.entities.entityAt(node - 1);
    }

    void release() {
        storage.indexes.remove(this);
        trees.release();
        bits.release(storage.pool);
        storage.pool.release(block);
    }

    @Override
    protected void rebuild() {
        bits.clear();
        trees.clear();
        inside = 0;
        outside = 0;
        unread = 0;
        for (Archetype archetype : storage.archetypes.all()) {
            for (int number = 0; holdsAgents(archetype) && number < archetype.chunkCount(); number++) {
                Chunk chunk = archetype.chunk(number);
                for (int row = 0; row < chunk.size; row++) {
                    int slot = chunk.entityIndex(row);
                    if (!storage.indexes.isHidden(slot)) {
                        add(slot + 1, placeOf(chunk, row));
                    }
                }
            }
        }
    }

    @Override
    protected void update(int slot, int location) {
        Chunk chunk = storage.chunks.at(location);
        move(slot + 1, holdsAgents((Archetype) chunk.table) ? placeOf(chunk, location & Chunk.ROW_MASK) : 0);
    }

    @Override
    protected void remove(int slot) {
        move(slot + 1, 0);
    }

    private void move(int node, long place) {
        long old = trees.placeOf(node);
        if (old == place && (place == 0 || trees.hasKey(node, storage.identities.keyIn(node - 1)))) {
            return;
        }
        // Where nothing reads between the changes, one rebuild is cheaper than following them all.
        if (++unread > (inside >> 3) + (shape.cells() >> 10) + 16) {
            outdate();
            return;
        }
        try {
            if (old != 0) {
                take(node, old);
            }
            if (place == 0) {
                trees.setPlace(node, 0);
            } else {
                add(node, place);
            }
        } catch (ColonnadeException _) {
            // The budget is spent. The change itself stands, and the next read is refused if memory is still short.
            outdate();
        }
    }

    private void add(int node, long place) {
        trees.setKey(node, storage.identities.keyIn(node - 1));
        trees.setPlace(node, place);
        if ((int) place == OUTSIDE) {
            outside++;
            return;
        }
        int cell = (int) place - 1;
        if (bits.has(CellBits.ANY, cell)) {
            setRoot(cell, trees.insert(root(cell), node));
        } else {
            setRoot(cell, node);
            bits.occupy(cell);
        }
        if (fields.kinds() > 0) {
            bits.set((int) (place >>> 32), cell);
        }
        inside++;
    }

    private void take(int node, long place) {
        if ((int) place == OUTSIDE) {
            outside--;
            return;
        }
        int cell = (int) place - 1;
        int plane = (int) (place >>> 32);
        int root = hasSharedCells() ? trees.remove(root(cell), node) : CellTrees.NONE;
        if (root == CellTrees.NONE) {
            bits.vacate(cell);
        } else {
            setRoot(cell, root);
        }
        if (fields.kinds() > 0 && !trees.has(root, plane)) {
            bits.unset(plane, cell);
        }
        inside--;
    }

    boolean hasSharedCells() {
        return inside > bits.occupied();
    }

    private int countShared(int plane, int from, int to) {
        int count = 0;
        for (int cell = bits.next(plane, from, to); cell < to; cell = bits.next(plane, cell + 1, to)) {
            int root = root(cell);
            count += end(root, plane) - start(root, plane);
        }
        return count;
    }

    /** Returns the rank in a tree of a plane's first agent. */
    private int start(int root, int plane) {
        return plane <= 1 ? 0 : trees.countBelow(root, plane);
    }

    private int end(int root, int plane) {
        return plane == CellBits.ANY ? trees.size(root) : trees.countBelow(root, plane + 1);
    }

    private int root(int cell) {
        return Raw.getInt(roots, (long) cell << 2);
    }

    private void setRoot(int cell, int node) {
        Raw.setInt(roots, (long) cell << 2, node);
    }

    private boolean holdsAgents(Archetype archetype) {
        return archetype.signature.containsAll(fields.types) && !archetype.signature.has(disabled.id);
    }

    private long placeOf(Chunk chunk, int row) {
        int cell = fields.cell(shape, chunk, row);
        return CellTrees.place(cell < 0 ? OUTSIDE : cell + 1, fields.plane(chunk, row));
    }

    private ColonnadeException misplaced() {
        for (int node = 1; ; node++) {
            int cell = (int) trees.placeOf(node);
            if (cell == OUTSIDE) {
                int location = storage.entities.locationAt(node - 1);
                Coordinates at = fields.coordinates(storage.chunks.at(location), location & Chunk.ROW_MASK);
                return CoreError.INVALID_VALUE.because(
                        entityIn(node) + " is at " + shape.describe(at) + ", outside the lattice of " + shape
                                + " cells.",
                        "Move or despawn it. Ask contains before a move, or make the axis a wrappedAxis.");
            }
            if (cell != 0 && onePerCell && root(cell - 1) != node) {
                return CoreError.INVALID_VALUE.because(
                        entityIn(node) + " and " + entityIn(root(cell - 1)) + " are both at "
                                + shape.describe(shape.coordinates(cell - 1))
                                + ", in a lattice of one agent per cell.",
                        "Move or despawn one. Agents that choose empty cells must act one at a time, in a shuffled()"
                                + " system, and spawn in commands().run.");
            }
        }
    }
}
