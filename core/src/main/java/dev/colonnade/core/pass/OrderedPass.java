package dev.colonnade.core.pass;

import dev.colonnade.core.Field;
import dev.colonnade.core.selection.Order;
import dev.colonnade.core.selection.OrderedRows;
import dev.colonnade.core.storage.Indexes;
import dev.colonnade.core.system.SystemBinding;
import dev.colonnade.core.system.ThreadContext;
import org.jspecify.annotations.Nullable;

/** Runs a pass as one task, a row at a time, in a shuffled or a sorted order. */
public final class OrderedPass {
    private final Pass pass;
    private final @Nullable Order sorted;

    /** Sorts by a field, whose component the pass's query must require, or without one shuffles. */
    public OrderedPass(SystemBinding system, Pass pass, @Nullable Field field, boolean descending) {
        this.pass = pass;
        system.systemState.ordered = true;
        this.sorted = field == null ? null : Order.by(field, descending, system.engine.storage, pass.matcher);
    }

    /** Visits every row that is not hidden when its turn comes. The seed is that of a shuffle. */
    public void run(ThreadContext threadContext, long seed, Object context) {
        Order order = sorted == null ? new Order.Shuffled(seed) : sorted;
        Indexes indexes = threadContext.access.storage.indexes;
        indexes.inOrderedVisit = true;
        try {
            OrderedRows.walk(
                    threadContext.access,
                    pass.matcher,
                    order,
                    threadContext.cursors,
                    true,
                    cursor -> pass.runInOrder(threadContext, cursor, context));
        } finally {
            indexes.inOrderedVisit = false;
        }
    }
}
