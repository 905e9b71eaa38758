package dev.colonnade.core.mutation;

import dev.colonnade.core.change.Access;
import dev.colonnade.core.storage.Archetype;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.SparseTable;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.Gate;
import dev.colonnade.core.type.Handles;
import dev.colonnade.core.type.Layout;
import java.lang.invoke.MethodHandles;

/** Sets or removes one component without building any object, in steps that are each behind a shut gate. */
@SuppressWarnings("UnusedMethod") // The steps are called through their gates.
final class QuickEditor {
    private static final Gate OPEN = Gate.to(MethodHandles.lookup(), "open");
    private static final Gate FINISH = Gate.to(MethodHandles.lookup(), "finish");
    private static final Gate DETACH = Gate.to(MethodHandles.lookup(), "detach");

    private static final int REPLACING = -1;

    private final Storage storage;
    private final Access access;
    private final HookTable hooks;
    private final Removals removals;

    // Where the value goes in the chunk that was opened last.
    private int openColumn;
    private int openRow;
    /** The location of the entity that gains the value, or {@link #REPLACING}. */
    private int gainer;

    QuickEditor(Access access, HookTable hooks, Removals removals) {
        this.storage = access.storage;
        this.access = access;
        this.hooks = hooks;
        this.removals = removals;
    }

    void set(long handle, Layout layout, Object value) {
        ComponentType type = storage.types.component(layout);
        type.validate(value);
        try {
            Chunk chunk = (Chunk) OPEN.shut().invokeExact(this, type, handle);
            int row = openRow;
            int home = gainer;
            layout.write(chunk, openColumn, row, value);
            FINISH.shut().invokeExact(this, type, chunk, row, (int) handle, home);
        } catch (Throwable e) {
            throw Handles.unchecked(e);
        }
    }

    boolean remove(long handle, Layout layout) {
        try {
            return (boolean) DETACH.shut().invokeExact(this, layout, handle);
        } catch (Throwable e) {
            throw Handles.unchecked(e);
        }
    }

    /** Finds the entity's value and journals it, or reserves a row for a new one. */
    private Chunk open(ComponentType type, long handle) {
        int home = storage.require(handle);
        int location = storage.locate(type, (int) handle, home);
        Chunk chunk;
        if (location >= 0) {
            chunk = storage.chunks.at(location);
            openRow = location & Chunk.ROW_MASK;
            gainer = REPLACING;
            access.journalRow(type, chunk, openRow);
        } else {
            chunk = reserve(type, (int) handle, home);
            openRow = chunk.size;
            gainer = home;
        }
        openColumn = chunk.format.firstColumn(type);
        return chunk;
    }

    private Chunk reserve(ComponentType type, int slot, int home) {
        storage.guard.checkStructural("add a component");
        if (!type.sparse) {
            return toggle(storage.chunks.at(home), type).target().nextRow();
        }
        SparseTable table = storage.sparse(type);
        table.reserveFor(slot);
        return table.nextRow();
    }

    private void finish(ComponentType type, Chunk written, int row, int slot, int home) {
        if (home == REPLACING) {
            access.stampChanged(type, written, row, row + 1);
            return;
        }
        access.stampAdded(type, written, row, row + 1);
        if (type.sparse) {
            written.table.append(slot);
        } else {
            Chunk chunk = storage.chunks.at(home);
            ((Archetype) chunk.table).moveRow(chunk, home & Chunk.ROW_MASK, toggle(chunk, type));
        }
        hooks.fire(HookTable.Moment.ADD, type, slot);
        hooks.settle();
    }

    private boolean detach(Layout layout, long handle) {
        int slot = (int) handle;
        int home = storage.require(handle);
        ComponentType type = storage.types.component(layout);
        int location = storage.locate(type, slot, home);
        if (location < 0) {
            return false;
        }
        removals.reserve(type, 1);
        if (type.sparse) {
            removals.announce(type, slot);
            storage.sparse(type).remove(slot, location);
        } else {
            Chunk chunk = storage.chunks.at(home);
            Archetype.Edge edge = toggle(chunk, type);
            edge.target().reserve(1);
            removals.announce(type, slot);
            ((Archetype) chunk.table).moveRow(chunk, home & Chunk.ROW_MASK, edge);
        }
        hooks.settle();
        return true;
    }

    private Archetype.Edge toggle(Chunk chunk, ComponentType type) {
        return storage.archetypes.toggle((Archetype) chunk.table, type);
    }
}
