package dev.colonnade.core.mutation;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.change.Access;
import dev.colonnade.core.event.EventStreams;
import dev.colonnade.core.relation.Relations;
import dev.colonnade.core.storage.Compactor;
import dev.colonnade.core.storage.EntityTable;
import dev.colonnade.core.storage.RowSet;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.Layout;
import dev.colonnade.core.type.Shapes;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/**
 * The entry to every structural change. It refuses one that comes at the wrong time, queues one that a hook makes,
 * and settles the queue afterwards. A queued change whose entity has died by then is dropped.
 */
public final class Mutator {
    public final HookTable hooks;

    private final Storage storage;
    private final Access access;
    private final Editor editor;
    private final Spawner spawner;
    private final QuickSpawner quickSpawner;
    private final QuickEditor quickEditor;
    private final Despawner despawner;
    private final BatchEditor batches;
    private final RowSet rows = new RowSet();

    public Mutator(Access access, Relations relations, EventStreams streams) {
        this.storage = access.storage;
        this.access = access;
        this.hooks = new HookTable(storage);
        Removals removals = new Removals(storage, hooks, streams);
        Compactor compactor = new Compactor();
        this.editor = new Editor(access, hooks, removals);
        this.spawner = new Spawner(access, hooks, editor);
        storage.types.addUser(hooks);
        storage.types.addUser(spawner.empty);
        this.quickSpawner = new QuickSpawner(spawner, storage.guard, hooks);
        this.quickEditor = new QuickEditor(access, hooks, removals);
        this.despawner = new Despawner(storage, relations, removals, compactor);
        this.batches = new BatchEditor(access, hooks, removals, editor, compactor);
    }

    public long spawnOne(Object value) {
        long handle = value == null ? Spawner.UNCLAIMED : quickSpawner.trySpawn(value);
        return handle != Spawner.UNCLAIMED ? handle : spawn(value);
    }

    public long spawnTwo(Object first, Object second) {
        long handle = first == null || second == null ? Spawner.UNCLAIMED : quickSpawner.trySpawn(first, second);
        return handle != Spawner.UNCLAIMED ? handle : spawn(first, second);
    }

    public long spawn(Object... values) {
        boolean queuing = isQueuing("spawn");
        ComponentValues parts = new ComponentValues(storage.types, values);
        if (queuing) {
            long claimed = claim();
            hooks.deferred.addSpawn(claimed, () -> place(claimed, () -> parts));
            return claimed;
        }
        long handle = spawner.spawn(parts, Spawner.UNCLAIMED);
        hooks.settle();
        return handle;
    }

    /** Returns the handle of an entity to come. */
    public long claim() {
        storage.entities.reserve(1);
        return storage.entities.claim();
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

    /** Brings a claimed handle alive, or forfeits it. */
    public void spawnAs(long claimed, Object[] values) {
        perform("spawn", () -> place(claimed, () -> new ComponentValues(storage.types, values)));
    }

    public void spawnMany(int count, Class<?> type, IntFunction<?> values) {
        if (count < 0) {
            throw CoreError.INVALID_ARGUMENT.because("Cannot spawn " + count + " entities.", "Give 0 or more.");
        }
        perform("spawn", () -> new BulkSpawn(access, type, values).spawn(count, hooks));
    }

    public void set(long handle, Object value) {
        if (value != null && !hooks.isFiring() && Shapes.of(Shapes.classOf(value)) instanceof Layout layout) {
            quickEditor.set(handle, layout, value);
        } else {
            put(handle, new ComponentValues(storage.types, value));
        }
    }

    public boolean remove(long handle, Class<?> component) {
        if (!isQueuing("remove a component") && Shapes.of(component) instanceof Layout layout) {
            return quickEditor.remove(handle, layout);
        }
        return removeSeveral(handle, storage.types.expand(component));
    }

    public boolean despawn(long handle) {
        boolean queuing = isQueuing("despawn");
        int location = storage.entities.locationOf(handle);
        if (queuing) {
            hooks.deferred.add(() -> despawn(handle));
        } else if (location >= 0) {
            despawner.despawn((int) handle, location);
            hooks.settle();
        }
        return location >= 0;
    }

    /** Despawns the rows that {@code select} adds to a set. */
    public void despawnAll(Consumer<RowSet> select) {
        batch("despawn a selection", List.of(), select, () -> despawner.despawn(rows));
    }

    public void setAll(Consumer<RowSet> select, Object value) {
        ComponentValues parts = new ComponentValues(storage.types, value);
        batch("set a component on a selection", parts.types, select, () -> batches.set(rows, parts));
    }

    public void removeAll(Consumer<RowSet> select, Class<?> component) {
        List<ComponentType> types = storage.types.expand(component);
        batch("remove a component from a selection", types, select, () -> batches.remove(rows, types));
    }

    /** Fires the add hooks for every component of some entities that were put in place whole, and settles them. */
    public void announceSpawns(int[] slots) {
        for (int i = 0; hooks.any() && i < slots.length; i++) {
            for (ComponentType type : hooks.types()) {
                hooks.fire(HookTable.Moment.ADD, type, slots[i]);
            }
        }
        hooks.settle();
    }

    /** Makes any structural change: now, or after the hook that asks for it. */
    public void perform(String operation, Runnable change) {
        if (isQueuing(operation)) {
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

    private boolean isQueuing(String operation) {
        if (hooks.isFiring()) {
            return true;
        }
        storage.guard.checkStructural(operation);
        return false;
    }

    private void batch(String operation, List<ComponentType> types, Consumer<RowSet> select, Runnable change) {
        edit(operation, DeferredChanges.ANY_ENTITY, types, () -> {
            try {
                select.accept(rows);
                change.run();
            } finally {
                rows.clear();
            }
        });
    }

    private void place(long claimed, Supplier<ComponentValues> parts) {
        if (!storage.entities.isClaimed(claimed)) {
            throw Storage.dead(claimed);
        }
        try {
            spawner.spawn(parts.get(), claimed);
        } finally {
            forfeit(claimed);
        }
    }

    private void put(long handle, ComponentValues parts) {
        requireAliveOrComing(handle);
        boolean replacing = parts.types.stream().allMatch(type -> has(handle, type));
        if (replacing) {
            editor.put((int) handle, parts);
        }
        // A hook's write is repeated after a queued change to the same component, which would otherwise undo it.
        if (!replacing
                || (hooks.isFiring() && parts.types.stream().anyMatch(type -> hooks.deferred.mayEdit(handle, type)))) {
            edit("add a component", handle, parts.types, () -> {
                if (storage.entities.locationOf(handle) >= 0) {
                    editor.put((int) handle, parts);
                }
            });
        }
    }

    private boolean removeSeveral(long handle, List<ComponentType> types) {
        requireAliveOrComing(handle);
        boolean any = types.stream().anyMatch(type -> has(handle, type));
        edit("remove a component", handle, types, () -> {
            List<ComponentType> present =
                    types.stream().filter(type -> has(handle, type)).toList();
            if (!present.isEmpty()) {
                editor.remove((int) handle, storage.entities.locationOf(handle), present);
            }
        });
        return any;
    }

    private boolean has(long handle, ComponentType type) {
        int location = storage.entities.locationOf(handle);
        return location >= 0 && storage.locate(type, (int) handle, location) >= 0;
    }

    private void edit(String operation, long handle, List<ComponentType> types, Runnable change) {
        if (hooks.isFiring()) {
            hooks.deferred.addEdit(handle, types, change);
        } else {
            perform(operation, change);
        }
    }
}
