package dev.colonnade.core.mutation;

import dev.colonnade.core.change.Access;
import dev.colonnade.core.mutation.WritePlan.Member;
import dev.colonnade.core.storage.Archetype;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.RowFormat;
import dev.colonnade.core.storage.SparseTable;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.Handles;
import dev.colonnade.core.type.InlineBarrier;
import dev.colonnade.core.type.PackedValues;
import dev.colonnade.core.type.Shape;
import dev.colonnade.core.type.Shapes;
import dev.colonnade.core.type.TypeUser;
import dev.colonnade.core.view.Cursors;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.Set;

/**
 * One thread's way to spawn, edit and despawn single entities, for the world, a frame, a worker or a command.
 *
 * <p>Each operation has two halves. The first packs the caller's records, and is inlined into the caller. The second,
 * behind a barrier, follows the {@link WritePlan} of the packed types. A command is played by the second half alone.
 */
@SuppressWarnings("UnusedMethod") // The second halves are called through their barriers.
public final class EntityWriter implements TypeUser {
    /** Stands for no handle having been claimed in advance. */
    public static final long UNCLAIMED = 0;

    private static final MethodHandle SPAWN = InlineBarrier.neverInlined(MethodHandles.lookup(), "spawnPacked");
    private static final MethodHandle SET = InlineBarrier.neverInlined(MethodHandles.lookup(), "setPacked");
    private static final MethodHandle REMOVE = InlineBarrier.neverInlined(MethodHandles.lookup(), "removeShape");
    private static final MethodHandle DESPAWN = InlineBarrier.neverInlined(MethodHandles.lookup(), "despawnNow");

    /** The values being written. A validator, an accessor or a hook that writes too stacks its own on top. */
    public final PackedValues packed = new PackedValues(0);

    /** The root of this thread's plans. */
    public final WritePlan plans;

    private final Storage storage;
    private final Access access;
    private final Mutator mutator;
    private final HookTable hooks;
    private final Removals removals;
    private final WorkerWrites workerWrites;

    // The plan that was found last, and for which packed values.
    private WritePlan lastPlan;
    private int lastFrom;
    private long lastLayoutChanges;

    public EntityWriter(Access access, Cursors cursors, Mutator mutator) {
        this.storage = access.storage;
        this.access = access;
        this.mutator = mutator;
        this.hooks = mutator.hooks;
        this.removals = mutator.removals;
        this.plans = new WritePlan(storage, hooks);
        this.workerWrites = new WorkerWrites(access, cursors);
        this.lastPlan = plans;
        storage.types.addUser(this);
    }

    @Override
    public void forget(Set<Class<?>> types) {
        packed.forgetLayouts();
        plans.forgetLonger();
        lastPlan = plans;
    }

    /** Returns the plan for the packed values from a position on. */
    public WritePlan planOf(int from) {
        if (lastLayoutChanges != packed.layoutChanges() || lastFrom != from || lastPlan.words != packed.size() - from) {
            findPlan(from);
        }
        return lastPlan;
    }

    public long spawnOne(Object value) {
        int from = packed.size();
        try {
            packed.add(value);
            return (long) SPAWN.invokeExact(this, from);
        } catch (Throwable e) {
            packed.truncate(from);
            throw Handles.unchecked(e);
        }
    }

    public long spawnTwo(Object first, Object second) {
        int from = packed.size();
        try {
            packed.add(first);
            packed.add(second);
            return (long) SPAWN.invokeExact(this, from);
        } catch (Throwable e) {
            packed.truncate(from);
            throw Handles.unchecked(e);
        }
    }

    public long spawnUpToSix(Object first, Object second, Object third, Object fourth, Object fifth, Object sixth) {
        int from = packed.size();
        try {
            packed.addUpToSix(first, second, third, fourth, fifth, sixth);
            return (long) SPAWN.invokeExact(this, from);
        } catch (Throwable e) {
            packed.truncate(from);
            throw Handles.unchecked(e);
        }
    }

    public long spawnAll(Object[] values) {
        int from = packed.size();
        try {
            packed.addAll(values);
            return (long) SPAWN.invokeExact(this, from);
        } catch (Throwable e) {
            packed.truncate(from);
            throw Handles.unchecked(e);
        }
    }

    public void set(long handle, Object value) {
        int from = packed.size();
        try {
            packed.add(value);
            SET.invokeExact(this, handle, from);
        } catch (Throwable e) {
            packed.truncate(from);
            throw Handles.unchecked(e);
        }
    }

    public boolean remove(long handle, Class<?> type) {
        try {
            return (boolean) REMOVE.invokeExact(this, handle, Shapes.of(type));
        } catch (Throwable e) {
            throw Handles.unchecked(e);
        }
    }

    public boolean despawn(long handle) {
        try {
            return (boolean) DESPAWN.invokeExact(this, handle);
        } catch (Throwable e) {
            throw Handles.unchecked(e);
        }
    }

    /** Spawns with the values at a position, as a claimed handle or else as the next one. */
    public long spawn(long claimed, WritePlan plan, PackedValues values, int at) {
        boolean deferring = mutator.isDeferring("spawn");
        plan.check(values, at);
        if (deferring) {
            return deferSpawn(plan, values, at);
        }
        long handle = place(claimed, plan, values, at);

        hooks.settle();
        return handle;
    }

    /** Adds or replaces the values at a position. */
    public void set(long handle, WritePlan plan, PackedValues values, int at) {
        if (access.onWorker) {
            workerWrites.check(handle, plan);
        }
        plan.check(values, at);
        if (hooks.isFiring()) {
            setFromHook(handle, plan, values, at);
        } else {
            put((int) handle, storage.require(handle), plan, values, at);
        }
    }

    /** Removes those of a plan's types that an entity has, and returns whether there were any. */
    public boolean remove(long handle, WritePlan plan) {
        if (mutator.isDeferring("remove a component")) {
            return deferRemove(handle, plan);
        }
        int row = storage.require(handle);
        plan.prepare();
        if (removals.areWatched(plan)) {
            announceRemoval((int) handle, row, plan);
        }
        boolean any = plan.firstDense != null && move(row, plan.removal) != row;
        for (Member member = plan.firstSparse; member != null; member = member.nextAlike) {
            any |= member.removeSparse(storage, (int) handle);
        }
        if (any) {
            storage.indexes.restructured((int) handle);
        }
        hooks.settle();
        return any;
    }

    private void findPlan(int from) {
        lastPlan = plans.then(packed, from);
        lastFrom = from;
        lastLayoutChanges = packed.layoutChanges();
    }

    private long spawnPacked(int from) {
        long handle = spawn(UNCLAIMED, planOf(from), packed, from);
        packed.truncate(from);
        return handle;
    }

    private void setPacked(long handle, int from) {
        set(handle, planOf(from), packed, from);
        packed.truncate(from);
    }

    private boolean removeShape(long handle, Shape shape) {
        return remove(handle, plans.then(shape));
    }

    private boolean despawnNow(long handle) {
        boolean deferring = mutator.isDeferring("despawn");
        int row = storage.entities.locationOf(handle);
        if (deferring) {
            hooks.deferred.add(() -> despawnNow(handle));
        } else if (row >= 0) {
            mutator.despawner.despawn(handle, row);
            hooks.settle();
        }
        return row >= 0;
    }

    private long place(long claimed, WritePlan plan, PackedValues values, int at) {
        Requirements.Completion whole = plan.requirements == null ? null : plan.requirements.ofNew();
        WritePlan complete = whole == null ? plan : whole.plan;
        long handle =
                insert(claimed, complete, whole == null ? values : whole.values(values, at), whole == null ? at : 0);
        if (complete.hooked) {
            fireAdded((int) handle, complete.types);
        }
        return handle;
    }

    /** Brings an entity alive with just a plan's types, and runs none of the user's code. */
    long insert(long claimed, WritePlan plan, PackedValues values, int at) {
        if (claimed == UNCLAIMED) {
            storage.entities.reserve(1);
        } else if (!storage.entities.isClaimed(claimed)) {
            throw Storage.dead(claimed);
        }
        Archetype archetype = plan.archetype();
        Chunk chunk = archetype.nextRow();
        if (plan.firstSparse != null) {
            placeSparse(claimed == UNCLAIMED ? storage.entities.upcoming() : (int) claimed, plan, values, at);
        }
        int row = chunk.size;
        long handle = archetype.spawn(chunk, claimed);
        plan.store(chunk, row, (int) handle, values, at);
        for (Member member = plan.firstDense; chunk.format.hasTicks() && member != null; member = member.nextAlike) {
            access.stampAdded(member.type, chunk, row, row + 1);
        }
        storage.indexes.restructured((int) handle);
        return handle;
    }

    private void placeSparse(int slot, WritePlan plan, PackedValues values, int at) {
        for (Member member = plan.firstSparse; member != null; member = member.nextAlike) {
            reserveSparse(member.table(storage), slot);
        }
        for (Member member = plan.firstSparse; member != null; member = member.nextAlike) {
            access.addSparse(member.table(storage), slot, values, at + member.start);
        }
    }

    private void put(int slot, int row, WritePlan plan, PackedValues values, int at) {
        if (plan.requirements == null || plan.isHeldBy(slot, row)) {
            putComplete(slot, row, plan, values, at);
        } else {
            Requirements.Completion whole = plan.requirements.of(slot);
            putComplete(slot, row, whole.plan, whole.values(values, at), 0);
        }
    }

    private void putComplete(int slot, int row, WritePlan plan, PackedValues values, int at) {
        List<ComponentType> added = plan.hooked ? plan.typesOf(slot, row, false) : null;
        boolean gained = plan.firstSparse != null
                ? putSparse(plan.firstSparse, slot, row, plan, values, at)
                : putDense(row, plan, values, at);
        if (gained) {
            storage.indexes.restructured(slot);
        } else if (!access.onWorker) {
            storage.indexes.written(plan.types, slot, row);
        }
        if (added != null) {
            fireAdded(slot, added);
            hooks.settle();
        }
    }

    /** Each member reserves its memory, lets the rest do the same, and only then writes, so a refusal changes nothing. */
    private boolean putSparse(Member member, int slot, int row, WritePlan plan, PackedValues values, int at) {
        int location = member.locateSparse(storage, slot);
        if (location < 0) {
            storage.guard.checkStructural("add a component");
            reserveSparse(member.table(storage), slot);
        }
        boolean gained = location < 0;
        if (member.nextAlike != null) {
            gained |= putSparse(member.nextAlike, slot, row, plan, values, at);
        } else if (plan.firstDense != null) {
            gained |= putDense(row, plan, values, at);
        }
        if (location < 0) {
            access.addSparse(member.table(storage), slot, values, at + member.start);
        } else {
            access.replace(member.type, location, values, at + member.start);
        }
        return gained;
    }

    /** Returns whether a type was added. */
    private boolean putDense(int row, WritePlan plan, PackedValues values, int at) {
        RowFormat before = storage.chunks.at(row).format;
        Member lacking = plan.firstDense;
        while (lacking != null && before.firstColumn(lacking.type) > 0) {
            lacking = lacking.nextAlike;
        }
        int newRow = row;
        if (lacking != null) {
            storage.guard.checkStructural("add a component");
            newRow = move(row, plan.addition);
        }
        for (Member member = plan.firstDense; member != null; member = member.nextAlike) {
            if (before.firstColumn(member.type) > 0) {
                access.replace(member.type, newRow, values, at + member.start);
            } else {
                access.add(member.type, storage.chunks.at(newRow), newRow & Chunk.ROW_MASK, values, at + member.start);
            }
        }
        return lacking != null;
    }

    void fireAdded(int slot, List<ComponentType> types) {
        for (int i = 0; i < types.size(); i++) {
            hooks.fire(HookTable.Moment.ADD, types.get(i), slot);
        }
    }

    /** Reserves first, so that nothing is announced that is then refused. */
    private void announceRemoval(int slot, int row, WritePlan plan) {
        List<ComponentType> held = plan.typesOf(slot, row, true);
        held.forEach(type -> removals.reserve(type, 1));
        Archetype source = (Archetype) storage.chunks.at(row).table;
        if (plan.removal.alters(source.signature)) {
            storage.archetypes.edge(source, plan.removal).target().reserve(1);
        }
        held.forEach(type -> removals.announce(type, slot));
    }

    /** Moves a row to the archetype that a change leads to, or throws and moves nothing, and returns where it is. */
    private int move(int row, Archetype.Change change) {
        Chunk chunk = storage.chunks.at(row);
        Archetype source = (Archetype) chunk.table;
        Archetype.Edge edge = storage.archetypes.edge(source, change);
        return edge.target() == source ? row : source.moveRow(chunk, row & Chunk.ROW_MASK, edge);
    }

    private static void reserveSparse(SparseTable table, int slot) {
        table.reserveFor(slot);
        table.nextRow();
    }

    private long deferSpawn(WritePlan plan, PackedValues values, int at) {
        PackedValues kept = copy(values, at);
        long claimed = mutator.claim();
        hooks.deferred.addSpawn(claimed, () -> {
            try {
                plan.prepare();
                place(claimed, plan, kept, 0);
            } finally {
                mutator.forfeit(claimed);
            }
        });
        return claimed;
    }

    private void setFromHook(long handle, WritePlan plan, PackedValues values, int at) {
        boolean replacing = countHeld(handle, plan) == plan.types.size();
        int row = storage.entities.locationOf(handle);
        if (replacing && row >= 0) {
            boolean news = !plan.hooked || !holds((int) handle, plan, values, at);
            int logged = access.sets.size();
            put((int) handle, row, plan, values, at);
            if (!news) {
                // A hook that clamps its own component, or two that keep each other in step, must come to rest.
                access.sets.truncate(logged);
            }
        }
        // A hook's write is repeated after a deferred change to the same component, which would otherwise undo it.
        if (!replacing || hooks.deferred.mayEdit(handle, plan.types)) {
            PackedValues kept = copy(values, at);
            hooks.deferred.addEdit(handle, plan.types, () -> {
                if (storage.entities.locationOf(handle) >= 0) {
                    plan.prepare();
                    put((int) handle, storage.require(handle), plan, kept, 0);
                }
            });
        }
    }

    /** Returns whether an entity, which has all of a plan's types, already has the values of those that are observed. */
    private boolean holds(int slot, WritePlan plan, PackedValues values, int at) {
        for (Member member = plan.first; member != null; member = member.next) {
            if (member.type.observed
                    && !storage.read(member.type, storage.locate(member.type, slot))
                            .equals(member.codec.unpack(values, at + member.start))) {
                return false;
            }
        }
        return true;
    }

    private boolean deferRemove(long handle, WritePlan plan) {
        plan.prepare();
        boolean any = countHeld(handle, plan) > 0;
        hooks.deferred.addEdit(handle, plan.types, () -> {
            if (storage.entities.locationOf(handle) >= 0) {
                remove(handle, plan);
            }
        });
        return any;
    }

    /** For a hook, which may name an entity that it has spawned and that has no components yet. */
    private int countHeld(long handle, WritePlan plan) {
        mutator.requireAliveOrComing(handle);
        int row = storage.entities.locationOf(handle);
        return row < 0 ? 0 : plan.typesOf((int) handle, row, true).size();
    }

    private static PackedValues copy(PackedValues values, int from) {
        PackedValues copy = new PackedValues(values.size() - from);
        copy.append(values, from);
        return copy;
    }
}
