package dev.colonnade.core.propagation;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Query;
import dev.colonnade.core.Relation;
import dev.colonnade.core.relation.EdgeTable;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.system.SystemBinding;
import dev.colonnade.core.system.ThreadContext;
import dev.colonnade.core.type.ComponentType;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Computes a global value down a hierarchy from each parent's, in the subtrees below what changed. An entity whose parent
 * is not covered is a root.
 *
 * <p>A run is either {@link #runDepthFirst}, or {@link #findLevels} and then each level's batches, which any threads may
 * compute at once. The levels are kept for as long as the changes are at the tops of the same subtrees, or below.
 */
public final class Propagation {
    public final Rule rootRule;
    public final Rule childRule;

    private final Storage storage;
    private final BatchFormat format;
    private final Coverage coverage;
    private final Subtrees subtrees;
    private final LevelRows rows;
    private long locatedAt;

    /** By worker, each made by its own. */
    private @Nullable Batch[] batches = new Batch[1];

    /** {@code child} takes the parent's global value and the child's local one. */
    public Propagation(
            SystemBinding system,
            Relation hierarchy,
            Query where,
            Class<?> global,
            Class<?> local,
            Function<?, ?> root,
            BiFunction<?, ?, ?> child) {
        if (!hierarchy.isHierarchy()) {
            throw CoreError.INVALID_ARGUMENT.because(
                    "'" + hierarchy.name() + "' may hold cycles.", "Propagate along a hierarchy.");
        }
        this.storage = system.engine.storage;
        EdgeTable edges = system.engine.relations.of(hierarchy);
        this.format = new BatchFormat(storage.types, global, local);
        this.rows = new LevelRows(storage);
        this.coverage = new Coverage(system, edges, rows, global, local, where);
        this.subtrees = new Subtrees(coverage, edges);
        this.rootRule = new Rule(Function.class, root, format);
        this.childRule = new Rule(BiFunction.class, child, format);
    }

    /** Returns the components of the global value. */
    public List<ComponentType> written() {
        return List.of(format.types).subList(0, format.globalTypes);
    }

    /** Returns whether a component is part of both values. */
    public boolean valuesOverlap() {
        return Arrays.stream(format.types).distinct().count() < format.types.length;
    }

    /** Calls the rules for one entity at a time, each of which is stored before the next. */
    public void runDepthFirst(ThreadContext context) {
        coverage.findReshaped(context);
        coverage.findChanged();
        if (coverage.outdated.size() == 0) {
            return;
        }
        rootRule.kernel = null;
        childRule.kernel = null;
        Batch batch = batchOf(0);
        int[] own = new int[1];
        int[] above = new int[1];
        int[] siblingEnd = {1};
        subtrees.visitDepthFirst(storage.entities.slots(), (slot, parent) -> {
            own[0] = slot;
            above[0] = parent;
            batch.select(own, 0, 1, null);
            if (parent != EdgeTable.NONE) {
                batch.loadParents(above, siblingEnd, 0, 1);
            }
            batch.compute(context, parent == EdgeTable.NONE ? rootRule : childRule, true);
        });
    }

    /** Finds what to compute, and returns the number of levels. Level 0 is the roots, and may be empty. */
    public int findLevels(ThreadContext context, int workers) {
        if (batches.length < workers) {
            batches = Arrays.copyOf(batches, workers);
        }
        coverage.findReshaped(context);
        boolean sameShape = coverage.hasWalkedShape();
        boolean moved = locatedAt != coverage.rowMoves();
        if (sameShape && !moved && coverage.countChangedTops() == subtrees.topCount) {
            return subtrees.levelEnds.size();
        }
        coverage.findChanged();
        if (coverage.outdated.size() == 0) {
            return 0;
        }
        // Finding the rows again is worth it only if all of them must be computed anyway.
        if (sameShape && moved && subtrees.areTopsOutdated(storage.entities.slots())) {
            locate();
            if (coverage.countChangedTops() == subtrees.topCount) {
                return subtrees.levelEnds.size();
            }
        }
        subtrees.arrangeInLevels(storage.entities.slots());
        locate();
        coverage.markWalked();
        return subtrees.levelEnds.size();
    }

    /** Returns the number of entities in the levels before one. */
    public int rowsBefore(int level) {
        return level == 0 ? 0 : subtrees.levelEnds.get(level - 1);
    }

    public int batchesIn(int level) {
        return Math.ceilDiv(rowsBefore(level + 1) - rowsBefore(level), Batch.ROWS);
    }

    /** Computes one batch, once the levels before its own are complete. */
    public void runBatch(ThreadContext context, int worker, int level, int number) {
        int from = rowsBefore(level) + number * Batch.ROWS;
        int to = Math.min(from + Batch.ROWS, rowsBefore(level + 1));
        Batch batch = batchOf(worker);
        batch.select(subtrees.order.array(), from, to, rows);
        if (level > 0) {
            int first = subtrees.parentIndex(level, from);
            int last = subtrees.parentIndex(level, to - 1);
            batch.loadParents(subtrees.parents.array(), subtrees.siblingEnds.array(), first, last + 1);
        }
        batch.compute(context, level == 0 ? rootRule : childRule, rootRule.mayThrow() || childRule.mayThrow());
    }

    private void locate() {
        rows.locate(subtrees);
        locatedAt = coverage.rowMoves();
    }

    private Batch batchOf(int worker) {
        Batch batch = batches[worker];
        if (batch == null) {
            batch = new Batch(storage, format);
            batches[worker] = batch;
        }
        return batch;
    }
}
