package dev.colonnade.core.spatial;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Grid;
import dev.colonnade.core.Neighbours;
import dev.colonnade.core.Query;
import dev.colonnade.core.Selection;
import dev.colonnade.core.Subscription;
import dev.colonnade.core.change.Access;
import dev.colonnade.core.engine.Engine;
import dev.colonnade.core.query.QuerySpec;
import dev.colonnade.core.query.Term;
import dev.colonnade.core.resource.ResourceCell;
import dev.colonnade.core.selection.LiveSelection;
import dev.colonnade.core.storage.ShardRegion;
import dev.colonnade.core.storage.Storage;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/** A grid, and the rules for changing it. */
public final class UniformGrid implements Grid {
    /** A thread keeps this many walks. Searches that are nested deeper get a new one each. */
    private static final int KEPT_WALKS = 8;

    private final Engine engine;
    private final Storage storage;
    final Access access;
    private final ResourceCell resourceCell;
    final GridShape shape;
    final GridMemory memory;
    final SortedCells sortedCells;
    private final Runnable rollBack;
    final CellSort sort;

    /** Absent before the first rebuild, and after {@link #clear}. */
    private @Nullable GridIndex index;

    /** The calling thread's walk, for searches under which the grid may change. */
    private @Nullable CellWalk followingWalk;

    /** Weak, because a pooled thread outlives the worlds that it has worked on. */
    @SuppressWarnings("ThreadLocalUsage") // A walk belongs to one grid.
    private final ThreadLocal<WeakReference<@Nullable CellWalk[]>> walks = new ThreadLocal<>();

    UniformGrid(Engine engine, ResourceCell resourceCell, GridShape shape) {
        this.engine = engine;
        this.storage = engine.storage;
        this.access = engine.access;
        this.resourceCell = resourceCell;
        this.shape = shape;
        this.memory = new GridMemory(storage, shape);
        this.sortedCells = new SortedCells(shape, memory);
        this.rollBack = memory::rollBack;
        this.sort = new CellSort(shape, memory, storage);
    }

    @Override
    public void rebuild(Selection entities) {
        if (storage.region != null) {
            throw ShardRegion.refusal("rebuild its grid by hand", "Use schedule.keepCurrent(grid).");
        }
        LiveSelection selection = (LiveSelection) entities;
        Access caller = selection.access();
        if (!caller.storage.equals(storage)) {
            throw CoreError.INVALID_ARGUMENT.because(
                    "The selection belongs to another world than the grid.", "Build a grid for each world.");
        }
        if (caller.onWorker && !caller.requireSystem().writesResources.has(resourceCell.id)) {
            String resource = resourceCell.descriptor.type().getSimpleName();
            throw caller.requireSystem()
                    .undeclared("rebuilt " + resource, ".writesResource(" + resource + ".class)", storage.types);
        }
        storage.guard.checkOutsideConditions();
        if (index != null && index.rebuildsItself()) {
            throw CoreError.INVALID_ARGUMENT.because(
                    "The grid is kept current, so it rebuilds itself.", "Drop this call, or that of keepCurrent.");
        }
        sort.sort(selection, selection.columnsOf(shape.fields), false);
        if (index == null || !index.hasLiveTypes()) {
            follow(new GridIndex(this, resourceCell, null));
        }
        if (caller.undoesWrites()) {
            caller.requireSystem().onFailure(rollBack);
        }
    }

    /** Returns the class of the resource that holds it. */
    public Class<?> resource() {
        return resourceCell.descriptor.type();
    }

    /** Makes the grid follow a query's entities from now on. */
    public Subscription keepCurrent(Engine world, Query query) {
        if (world != engine) {
            throw CoreError.INVALID_ARGUMENT.because(
                    "The grid belongs to another world than the schedule.", "Build a grid for each world.");
        }
        LiveSelection selection =
                engine.selections.of(storage.region == null ? query : query.optional(ShardRegion.Copy.class));
        if (!((QuerySpec) query).terms.stream().allMatch(UniformGrid::asksOnlyTheEntity)) {
            throw CoreError.INVALID_ARGUMENT.because(
                    "A grid cannot be kept current for " + query
                            + ", which asks about changes, edges or other entities.",
                    "Call rebuild in a system instead.");
        }
        GridIndex keeper = new GridIndex(this, resourceCell, selection);
        follow(keeper);
        return () -> {
            if (index == keeper && !storage.guard.isClosed()) {
                clear();
            }
        };
    }

    @Override
    public int size() {
        if (storage.region != null) {
            throw ShardRegion.refusal("count its grid's entities", "Use a reduction.");
        }
        storage.guard.checkOpen();
        ensureCurrent();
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
        follow(null);
        memory.release();
    }

    /** Comes before each search. */
    void ensureCurrent() {
        if (index != null) {
            index.prepare();
        }
    }

    /** Returns whether the sorted entries are all that a search would find. */
    boolean hasSortedCells() {
        // Kernels skip the search of an empty grid, and so would not notice one that leaves a window.
        return (memory.size > 0 || storage.region == null)
                && memory.isValid()
                && memory.isSorted()
                && (index == null || index.isReady());
    }

    /** Returns whether the code that is running could change the grid while it searches. */
    boolean isFollowing() {
        return index != null && index.isFollowing();
    }

    /** Returns the walk for a new search. One that the grid may change under cannot be repeated, so it keeps its walk. */
    CellWalk firstWalk() {
        if (!isFollowing()) {
            return walk(0);
        }
        CellWalk walk = followingWalk;
        if (walk == null || walk.unfinished || walk.isBloated()) {
            walk = newWalk();
            followingWalk = walk;
        }
        return walk;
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
        return new CellWalk(this);
    }

    private void follow(@Nullable GridIndex next) {
        if (index != null) {
            storage.indexes.remove(index);
        }
        index = next;
        if (next != null) {
            storage.indexes.add(next);
        }
    }

    private static boolean asksOnlyTheEntity(Term term) {
        return switch (term) {
            case Term.Types types -> types.use() != Term.Use.ADDED && types.use() != Term.Use.CHANGED;
            case Term.Is _, Term.Flag _, Term.IncludingDisabled _ -> true;
            default -> false;
        };
    }
}
