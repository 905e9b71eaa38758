package dev.colonnade.core.mutation;

import dev.colonnade.core.change.Access;
import dev.colonnade.core.storage.Archetype;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.SparseTable;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.Handles;
import dev.colonnade.core.type.InlineBarrier;
import dev.colonnade.core.type.Layout;
import java.lang.invoke.MethodHandles;

/** Sets or removes one component without building any object, in steps that are each behind an inline barrier. */
@SuppressWarnings("UnusedMethod") // The steps are called through their inline barriers.
final class QuickEditor {
    private static final InlineBarrier OPEN = InlineBarrier.to(MethodHandles.lookup(), "open");
    private static final InlineBarrier FINISH = InlineBarrier.to(MethodHandles.lookup(), "finish");
    private static final InlineBarrier DETACH = InlineBarrier.to(MethodHandles.lookup(), "detach");

    private static final int REPLACING = -1;

    private final Storage storage;
    private final Access access;
    private final HookTable hooks;
    private final Removals removals;

    // Where the value goes in the chunk that was opened last.
    private int openColumn;
    private int openRow;
    /** The location of the entity that gains the value, or {@link #REPLACING}. */
    private int sourceLocation;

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
            Chunk chunk = (Chunk) OPEN.neverInlined().invokeExact(this, type, handle);
            int row = openRow;
            int rowLocation = sourceLocation;
            layout.write(chunk, openColumn, row, value);
            FINISH.neverInlined().invokeExact(this, type, chunk, row, (int) handle, rowLocation);
        } catch (Throwable e) {
            throw Handles.unchecked(e);
        }
    }

    boolean remove(long handle, Layout layout) {
        try {
            return (boolean) DETACH.neverInlined().invokeExact(this, layout, handle);
        } catch (Throwable e) {
            throw Handles.unchecked(e);
        }
    }

    /** Finds the entity's value and journals it, or reserves a row for a new one. */
    private Chunk open(ComponentType type, long handle) {
        int rowLocation = storage.require(handle);
        int location = storage.locate(type, (int) handle, rowLocation);
        Chunk chunk;
        if (location >= 0) {
            chunk = storage.chunks.at(location);
            openRow = location & Chunk.ROW_MASK;
            sourceLocation = REPLACING;
            access.journalRow(type, chunk, openRow);
        } else {
            chunk = reserve(type, (int) handle, rowLocation);
            openRow = chunk.size;
            sourceLocation = rowLocation;
        }
        openColumn = chunk.format.firstColumn(type);
        return chunk;
    }

    private Chunk reserve(ComponentType type, int slot, int rowLocation) {
        storage.guard.checkStructural("add a component");
        if (!type.sparse) {
            return toggle(storage.chunks.at(rowLocation), type).target().nextRow();
        }
        SparseTable table = storage.sparse(type);
        table.reserveFor(slot);
        return table.nextRow();
    }

    private void finish(ComponentType type, Chunk written, int row, int slot, int rowLocation) {
        if (rowLocation == REPLACING) {
            access.stampChanged(type, written, row, row + 1);
            return;
        }
        access.stampAdded(type, written, row, row + 1);
        if (type.sparse) {
            written.table.append(slot);
        } else {
            Chunk chunk = storage.chunks.at(rowLocation);
            ((Archetype) chunk.table).moveRow(chunk, rowLocation & Chunk.ROW_MASK, toggle(chunk, type));
        }
        hooks.fire(HookTable.Moment.ADD, type, slot);
        hooks.settle();
    }

    private boolean detach(Layout layout, long handle) {
        int slot = (int) handle;
        int rowLocation = storage.require(handle);
        ComponentType type = storage.types.component(layout);
        int location = storage.locate(type, slot, rowLocation);
        if (location < 0) {
            return false;
        }
        removals.reserve(type, 1);
        if (type.sparse) {
            removals.announce(type, slot);
            storage.sparse(type).remove(slot, location);
        } else {
            Chunk chunk = storage.chunks.at(rowLocation);
            Archetype.Edge edge = toggle(chunk, type);
            edge.target().reserve(1);
            removals.announce(type, slot);
            ((Archetype) chunk.table).moveRow(chunk, rowLocation & Chunk.ROW_MASK, edge);
        }
        hooks.settle();
        return true;
    }

    private Archetype.Edge toggle(Chunk chunk, ComponentType type) {
        return storage.archetypes.toggle((Archetype) chunk.table, type);
    }
}
