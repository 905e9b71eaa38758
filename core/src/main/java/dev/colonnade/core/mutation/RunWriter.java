package dev.colonnade.core.mutation;

import dev.colonnade.core.change.Access;
import dev.colonnade.core.mutation.WritePlan.Member;
import dev.colonnade.core.storage.Archetype;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.DelayedRemovals;
import dev.colonnade.core.storage.EntityTable;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.PackedValues;
import org.jspecify.annotations.Nullable;

/**
 * Makes the same change to many entities, with the rows and handles that {@link EntityWriter} would leave.
 *
 * <p>Each method takes as many entities from the front of a list as need none of the user's code, and returns their
 * number, which may be 0. If it throws, the first entity's change has failed and no other was tried. Tables have holes
 * until {@link #finish}, which must come before anything else uses them.
 */
public final class RunWriter {
    /** A list whose ends are this close is probably in order, and the processor then fetches ahead by itself. */
    private static final int NEARBY_SLOTS = 1024;

    private final Storage storage;
    private final Access access;
    private final Removals removals;
    private final Despawner despawner;
    private final DelayedRemovals holes;

    /** The change that made the holes, or null for despawns. No table both gains and loses rows by one change. */
    private Archetype.@Nullable Change current;

    /** Keeps the JIT from dropping the reads of {@link #prefetch}. */
    @SuppressWarnings("UnusedVariable")
    private int prefetched;

    RunWriter(Access access, Removals removals, Despawner despawner) {
        this.storage = access.storage;
        this.access = access;
        this.removals = removals;
        this.despawner = despawner;
        this.holes = new DelayedRemovals(storage);
    }

    /** Holes take memory, so under a budget a run could be refused where single changes are not. */
    public boolean isAvailable() {
        return !storage.hasBudget() && !storage.guard.isClosed();
    }

    /** Looks entities up in a loop so short that the processor overlaps its cache misses. */
    public void prefetch(long[] handles, int from, int to) {
        if (Math.abs((long) (int) handles[to - 1] - (int) handles[from]) <= NEARBY_SLOTS) {
            return;
        }
        EntityTable entities = storage.entities;
        int sum = 0;
        for (int i = from; i < to; i++) {
            sum += entities.locationOf(handles[i]);
        }
        prefetched = sum;
    }

    /** Spawns as handles that were all claimed, or all {@link EntityWriter#UNCLAIMED}. */
    public int spawn(long[] handles, int from, int to, WritePlan plan, PackedValues values, int at) {
        if (!isPlain(plan) || plan.validated || plan.hooked || plan.requirements != null) {
            return 0;
        }
        finish();
        storage.guard.checkStructural("spawn");
        Archetype archetype = plan.archetype();
        int most = Math.min(to - from, Chunk.ROWS - archetype.nextRow().size);
        archetype.reserve(most);
        Chunk chunk = archetype.nextRow();
        int first = chunk.size;
        if (handles[from] == EntityWriter.UNCLAIMED) {
            storage.entities.reserve(most);
            storage.entities.populate(chunk, first, first + most);
            archetype.extend(most);
        } else {
            archetype.extend(storage.entities.populate(chunk, handles, from, from + most));
        }
        fill(plan, null, chunk, first, values, at);
        storage.indexes.restructured(chunk, first, chunk.size);
        return chunk.size - first;
    }

    public int set(long[] handles, int from, int to, WritePlan plan, PackedValues values, int at) {
        if (!isPlain(plan) || plan.validated || plan.hooked || plan.requirements != null) {
            return 0;
        }
        Archetype source = archetypeOf(handles[from]);
        int count = move(handles, from, to, source, plan.addition);
        if (count > 0) {
            int first = storage.require(handles[from]);
            fill(plan, source, storage.chunks.at(first), first & Chunk.ROW_MASK, values, at);
        }
        storage.indexes.restructured(handles, from, from + count);
        return count;
    }

    public int remove(long[] handles, int from, int to, WritePlan plan) {
        int count = isPlain(plan) && !removals.areWatched(plan)
                ? move(handles, from, to, archetypeOf(handles[from]), plan.removal)
                : 0;
        storage.indexes.restructured(handles, from, from + count);
        return count;
    }

    public int despawn(long[] handles, int from, int to) {
        begin(null);
        for (int i = from; i < to; i++) {
            int slot = (int) handles[i];
            int row = storage.entities.locationOf(handles[i]);
            if (row < 0 || despawner.affectsOthers(slot, row)) {
                return i - from;
            }
            holes.add(row);
            despawner.release(handles[i]);
        }
        return to - from;
    }

    /** Closes the holes. */
    public void finish() {
        holes.close();
    }

    /** Gives the working memory back. */
    public void shrink() {
        holes.shrink();
    }

    /** An unprepared plan's first change is made singly, which prepares it or fails. */
    private static boolean isPlain(WritePlan plan) {
        return plan.isPrepared() && plan.firstSparse == null;
    }

    private Archetype archetypeOf(long handle) {
        return (Archetype) storage.chunks.at(storage.require(handle)).table;
    }

    private int move(long[] handles, int from, int to, Archetype source, Archetype.Change change) {
        if (!change.alters(source.signature)) {
            return 0;
        }
        begin(change);
        return holes.move(handles, from, to, storage.archetypes.edge(source, change));
    }

    private void begin(Archetype.@Nullable Change change) {
        storage.guard.checkStructural("apply commands");
        if (change != current) {
            finish();
            current = change;
        }
    }

    /** Stores values in a chunk's last rows, which are new or have come from another archetype. */
    private void fill(WritePlan plan, @Nullable Archetype source, Chunk chunk, int first, PackedValues values, int at) {
        plan.storeRows(chunk, first, values, at);
        for (Member member = plan.first; member != null; member = member.next) {
            ComponentType type = member.type;
            if (source != null && source.signature.has(type.id)) {
                access.stampChanged(type, chunk, first, chunk.size);
            } else {
                access.stampAdded(type, chunk, first, chunk.size);
            }
        }
    }
}
