package dev.colonnade.core.spatial;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Grid;
import dev.colonnade.core.Neighbours;
import dev.colonnade.core.Selection;
import dev.colonnade.core.change.Access;
import dev.colonnade.core.resource.ResourceSlot;
import dev.colonnade.core.selection.LiveSelection;
import dev.colonnade.core.storage.Storage;
import java.lang.ref.WeakReference;

/** A grid, and the rules for changing it. */
public final class UniformGrid implements Grid {
    private final Storage storage;
    private final ResourceSlot slot;
    private final GridShape shape;
    private final GridMemory memory;
    private final CellSort sort;

    /** Weak, because a pooled thread outlives the worlds that it has worked on. */
    @SuppressWarnings("ThreadLocalUsage") // A search of one grid must not end a search of another.
    private final ThreadLocal<WeakReference<Neighbours>> cursors = new ThreadLocal<>();

    UniformGrid(Storage storage, ResourceSlot slot, GridShape shape) {
        this.storage = storage;
        this.slot = slot;
        this.shape = shape;
        this.memory = new GridMemory(storage.pool);
        this.sort = new CellSort(shape, memory, storage);
    }

    @Override
    public void rebuild(Selection entities) {
        LiveSelection selection = (LiveSelection) entities;
        Access access = selection.access();
        if (!access.storage.equals(storage)) {
            throw CoreError.INVALID_ARGUMENT.because(
                    "The selection belongs to another world than the grid.", "Build a grid for each world.");
        }
        if (access.onWorker && !access.requireActor().writesResources.has(slot.id)) {
            String resource = slot.descriptor.type().getSimpleName();
            throw access.requireActor()
                    .undeclared("rebuilt " + resource, ".writesResource(" + resource + ".class)", storage.types);
        }
        storage.guard.checkOutsideConditions();
        sort.sort(selection);
    }

    @Override
    public int size() {
        storage.guard.checkOpen();
        return memory.size;
    }

    @Override
    public Neighbours cursor() {
        storage.guard.checkOpen();
        WeakReference<Neighbours> known = cursors.get();
        Neighbours cursor = known == null ? null : known.get();
        if (cursor == null) {
            cursor = newCursor();
            cursors.set(new WeakReference<>(cursor));
        }
        return cursor;
    }

    @Override
    public Neighbours newCursor() {
        storage.guard.checkOpen();
        return new GridCursor(shape, memory, storage.guard);
    }

    @Override
    public void clear() {
        storage.guard.checkWritable();
        memory.release();
    }
}
