package dev.colonnade.core.mutation;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Link;
import dev.colonnade.core.Relation;
import dev.colonnade.core.change.Access;
import dev.colonnade.core.event.EventStreams;
import dev.colonnade.core.relation.EdgeTable;
import dev.colonnade.core.relation.Relations;
import dev.colonnade.core.storage.Compactor;
import dev.colonnade.core.storage.EntityTable;
import dev.colonnade.core.storage.RowSet;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.PackedValues;
import dev.colonnade.core.type.Shapes;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * What all structural changes share, and the entry to those of many entities; {@link EntityWriter} has the others. It
 * refuses a change that comes at the wrong time, defers one that a hook makes, and settles those afterwards. A deferred
 * change whose entity has died by then is dropped.
 */
public final class Mutator {
    public final HookTable hooks;
    public final EdgeHooks edgeHooks;
    public final RunWriter runs;

    final Removals removals;
    final Despawner despawner;

    private final Storage storage;
    private final Access access;
    private final Relations relations;
    private final BatchEditor batches;
    private final RowSet rows = new RowSet();
    private @Nullable EdgeEditor lastEdges;

    public Mutator(Access access, Relations relations, EventStreams streams) {
        this.storage = access.storage;
        this.access = access;
        this.relations = relations;
        this.hooks = new HookTable(access);
        this.removals = new Removals(storage, hooks, streams);
        Compactor compactor = new Compactor();
        storage.types.addUser(hooks);
        this.edgeHooks = new EdgeHooks(hooks, relations, storage.entities);
        storage.types.addUser(edgeHooks);
        this.despawner = new Despawner(access, relations, edgeHooks, removals, compactor);
        this.batches = new BatchEditor(access, hooks, removals, compactor);
        this.runs = new RunWriter(access, removals, despawner);
    }

    /** Returns the handle of an entity to come. */
    public long claim() {
        storage.entities.reserve(1);
        return storage.entities.claim();
    }

    /** Returns the editor of a relation's edges. */
    public EdgeEditor edges(Relation relation) {
        EdgeTable table = relations.of(relation);
        if (lastEdges == null || lastEdges.table() != table) {
            lastEdges = new EdgeEditor(table, access, this);
        }
        return lastEdges;
    }

    /** Returns the editor of a kind of link. */
    public LinkEditor links(Link<?> link) {
        return new LinkEditor(relations.of(link), access, this);
    }

    public EntityTable entities() {
        return storage.entities;
    }

    /** Gives a claimed handle up for good, unless it has come alive. */
    public void forfeit(long claimed) {
        if (storage.entities.isClaimed(claimed)) {
            storage.entities.free((int) claimed);
        }
    }

    public void spawnMany(int count, Class<?> type, IntFunction<?> values) {
        spawnMany(count, List.of(type), List.of(values));
    }

    /** Spawns entities with several types, each from a function of its own. */
    public void spawnMany(int count, List<Class<?>> types, List<IntFunction<?>> values) {
        if (count < 0) {
            throw CoreError.INVALID_ARGUMENT.because("Cannot spawn " + count + " entities.", "Give 0 or more.");
        }
        perform("spawn", () -> new BulkSpawn(access, types, values).spawn(count, hooks));
    }

    /** Despawns the rows that {@code select} adds to a set. */
    public void despawnAll(Consumer<RowSet> select) {
        batch("despawn a selection", List.of(), select, () -> despawner.despawn(rows));
    }

    public void setAll(Consumer<RowSet> select, Object value) {
        PackedValues values = PackedValues.of(value);
        WritePlan plan = new WritePlan(storage, hooks).then(values, 0);
        plan.check(values, 0);
        batch("set a component on a selection", plan.types, select, () -> batches.set(rows, plan, values));
    }

    public void removeAll(Consumer<RowSet> select, Class<?> component) {
        WritePlan plan = new WritePlan(storage, hooks).then(Shapes.of(component));
        plan.prepare();
        batch("remove a component from a selection", plan.types, select, () -> batches.remove(rows, plan));
    }

    /** Fires the add hooks for every component of some entities that were put in place whole, then those of their edges, and settles them. */
    public void announceSpawns(int[] slots, Runnable announceEdges) {
        storage.indexes.outdate();
        for (int i = 0; hooks.any() && i < slots.length; i++) {
            for (ComponentType type : hooks.types()) {
                hooks.fire(HookTable.Moment.ADD, type, slots[i]);
            }
        }
        announceEdges.run();
        hooks.settle();
    }

    /** Makes any structural change: now, or after the hook that asks for it. */
    public void perform(String operation, Runnable change) {
        if (isDeferring(operation)) {
            hooks.deferred.add(change);
        } else {
            change.run();
            hooks.settle();
        }
    }

    /** Throws unless an entity is alive, or is one that a hook has spawned and that later changes will find alive. */
    void requireAliveOrComing(long handle) {
        if (!hooks.isFiring() || !hooks.deferred.willSpawn(handle)) {
            storage.require(handle);
        }
    }

    /** Returns whether a hook is asking, and otherwise throws unless the structure may change now. */
    boolean isDeferring(String operation) {
        if (hooks.isFiring()) {
            return true;
        }
        storage.guard.checkStructural(operation);
        return false;
    }

    private void batch(String operation, List<ComponentType> types, Consumer<RowSet> select, Runnable change) {
        Runnable whole = () -> {
            try {
                select.accept(rows);
                // Both before and after, because a hook may use an index in between.
                storage.indexes.outdate();
                change.run();
            } finally {
                storage.indexes.outdate();
                rows.clear();
            }
        };
        if (hooks.isFiring()) {
            hooks.deferred.addEdit(DeferredChanges.ANY_ENTITY, types, whole);
        } else {
            perform(operation, whole);
        }
    }
}
