package dev.colonnade.core.spatial;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Grid;
import dev.colonnade.core.Neighbours;
import dev.colonnade.core.Selection;
import dev.colonnade.core.change.Access;
import dev.colonnade.core.resource.ResourceCell;
import dev.colonnade.core.selection.LiveSelection;
import dev.colonnade.core.storage.Storage;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/** A grid, and the rules for changing it. */
public final class UniformGrid implements Grid {
    /** A thread keeps this many walks. Searches that are nested deeper get a new one each. */
    private static final int KEPT_WALKS = 8;

    private final Storage storage;
    private final ResourceCell resourceCell;
    final GridShape shape;
    final GridMemory memory;
    final SortedCells sortedCells;
    private final Runnable rollBack;
    private final CellSort sort;

    /** Weak, because a pooled thread outlives the worlds that it has worked on. */
    @SuppressWarnings("ThreadLocalUsage") // A walk belongs to one grid.
    private final ThreadLocal<WeakReference<@Nullable CellWalk[]>> walks = new ThreadLocal<>();

    UniformGrid(Storage storage, ResourceCell resourceCell, GridShape shape) {
        this.storage = storage;
        this.resourceCell = resourceCell;
        this.shape = shape;
        this.memory = new GridMemory(storage);
        this.sortedCells = new SortedCells(shape, memory);
        this.rollBack = memory::rollBack;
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
        if (access.onWorker && !access.requireSystem().writesResources.has(resourceCell.id)) {
            String resource = resourceCell.descriptor.type().getSimpleName();
            throw access.requireSystem()
                    .undeclared("rebuilt " + resource, ".writesResource(" + resource + ".class)", storage.types);
        }
        storage.guard.checkOutsideConditions();
        sort.sort(selection);
        if (access.undoesWrites()) {
            access.requireSystem().onFailure(rollBack);
        }
    }

    @Override
    public int size() {
        storage.guard.checkOpen();
        return memory.isValid() ? memory.size : 0;
    }

    @Override
    public Neighbours cursor() {
        storage.guard.checkOpen();
        return new GridCursor(this, null);
    }

    @Override
    public Neighbours newCursor() {
        storage.guard.checkOpen();
        return new GridCursor(this, newWalk());
    }

    @Override
    public void clear() {
        storage.guard.checkWritable();
        memory.release();
    }

    /** Returns one of this thread's walks. */
    CellWalk walk(int depth) {
        if (depth >= KEPT_WALKS) {
            return newWalk();
        }
        WeakReference<@Nullable CellWalk[]> known = walks.get();
        @Nullable CellWalk[] kept = known == null ? null : known.get();
        if (kept == null) {
            kept = new CellWalk[KEPT_WALKS];
            walks.set(new WeakReference<>(kept));
        }
        CellWalk walk = kept[depth];
        if (walk == null) {
            walk = newWalk();
            kept[depth] = walk;
        }
        return walk;
    }

    private CellWalk newWalk() {
        return new CellWalk(shape, memory, storage.guard);
    }
}
