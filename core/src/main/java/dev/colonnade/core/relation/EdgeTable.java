package dev.colonnade.core.relation;

import dev.colonnade.core.Relation;
import dev.colonnade.core.storage.Memberships;
import dev.colonnade.memory.IntArray;
import dev.colonnade.memory.SlabPool;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One relation's edges, between entity slots. The sources of a target form a doubly linked list, so every edit takes
 * constant time. {@link #NONE} stands for no slot.
 */
public final class EdgeTable implements EdgeSet {
    /** Receives one edge. */
    @FunctionalInterface
    public interface Visitor {
        void visit(int source, int target);
    }

    public static final int NONE = -1;

    private static final int REORDERINGS_KEPT = 256;

    private static final int TARGET = 0;
    private static final int FIRST_SOURCE = 1;
    private static final int NEXT = 2;

    /** The first source's previous one is the last. */
    private static final int PREVIOUS = 3;

    public final Relation relation;

    private final EditTicks edits;

    /** Four links per slot, each stored plus one so that zero means none. */
    private final IntArray links;

    private final @Nullable Memberships memberships;
    private int position;
    private int size;

    /** A ring of the latest targets whose sources were put in another order, which leaves no tick. */
    private int[] reordered = {};

    private long reorderings;

    /** Creates a table that is not yet a world's, or only a copy. */
    public EdgeTable(Relation relation, SlabPool pool) {
        this(relation, pool, null);
    }

    EdgeTable(Relation relation, SlabPool pool, @Nullable Memberships memberships) {
        this.memberships = memberships;
        this.relation = relation;
        this.links = new IntArray(pool);
        this.edits = new EditTicks(pool);
    }

    /** Returns the number of edges. */
    @Override
    public int size() {
        return size;
    }

    @Override
    public void forEachSlot(IntConsumer action) {
        links.forEachNonZero(index -> action.accept((int) (index >>> 2)));
        edits.forEachSlot(action);
    }

    @Override
    public void listedAt(int newPosition) {
        position = newPosition;
    }

    public int target(int source) {
        return get(source, TARGET);
    }

    public int firstSource(int target) {
        return get(target, FIRST_SOURCE);
    }

    public int nextSource(int source) {
        return get(source, NEXT);
    }

    /** Visits the edges to one target, in order. */
    public void forEachTo(int target, Visitor visitor) {
        for (int source = firstSource(target); source != NONE; source = nextSource(source)) {
            visitor.visit(source, target);
        }
    }

    @Override
    public EditTicks edits() {
        return edits;
    }

    @Override
    public boolean isDirected() {
        return true;
    }

    @Override
    public boolean hasEdge(int source, int target) {
        return target(source) == target;
    }

    @Override
    public boolean hasTargets(int source) {
        return target(source) != NONE;
    }

    @Override
    public int countSources(int target, int enough) {
        int count = 0;
        for (int source = firstSource(target); source != NONE && count < enough; source = nextSource(source)) {
            count++;
        }
        return count;
    }

    @Override
    public void forEachSource(int target, IntConsumer action) {
        forEachTo(target, (source, _) -> action.accept(source));
    }

    @Override
    public void forEachTarget(int source, IntConsumer action) {
        if (hasTargets(source)) {
            action.accept(target(source));
        }
    }

    /** Makes a source the last of a target's. If the budget runs out, nothing has changed. */
    public void link(int source, int target, long tick) {
        reserve(source, target);
        append(source, target);
        edits.note(source, tick);
        if (memberships != null) {
            memberships.add(position, source);
            memberships.add(position, target);
        }
    }

    /** Makes sure that {@link #link} will succeed. */
    public void reserve(int source, int target) {
        links.reserve((long) source << 2);
        links.reserve((long) target << 2);
        edits.reserve(source);
    }

    /** Makes a source the last of its target's. */
    public void moveToEnd(int source) {
        append(source, target(source));
    }

    public void noteReordering(int target) {
        if (reorderings == 0) {
            reordered = new int[REORDERINGS_KEPT];
        }
        reordered[(int) (reorderings++ % REORDERINGS_KEPT)] = target;
    }

    public long reorderings() {
        return reorderings;
    }

    /** Visits the targets of the reorderings after the first so many, or returns false if they are not all kept. */
    public boolean forEachReordered(long known, IntConsumer action) {
        boolean kept = reorderings - known <= REORDERINGS_KEPT;
        for (long number = known; kept && number < reorderings; number++) {
            action.accept(reordered[(int) (number % REORDERINGS_KEPT)]);
        }
        return kept;
    }

    private void append(int source, int target) {
        unlink(source);
        int first = firstSource(target);
        if (first == NONE) {
            set(target, FIRST_SOURCE, source);
            set(source, PREVIOUS, source);
        } else {
            int last = get(first, PREVIOUS);
            set(last, NEXT, source);
            set(source, PREVIOUS, last);
            set(first, PREVIOUS, source);
        }
        set(source, TARGET, target);
        size++;
    }

    /** Removes a source's edge and says whether it had one. */
    public boolean cut(int source, long tick) {
        if (target(source) == NONE) {
            return false;
        }
        edits.note(source, tick);
        unlink(source);
        return true;
    }

    /** Removes every edge that a slot is part of. */
    public void isolate(int slot, long tick) {
        unlink(slot);
        for (int source = firstSource(slot); source != NONE; source = firstSource(slot)) {
            edits.note(source, tick);
            unlink(source);
        }
    }

    /** Returns the slot after {@code slot} in a depth-first walk below {@code root}, parents first. It needs no stack. */
    public int nextBelow(int root, int slot) {
        int child = firstSource(slot);
        return child != NONE ? child : nextSkippingSubtree(root, slot);
    }

    /** As {@link #nextBelow}, without going into the slot's own descendants. */
    public int nextSkippingSubtree(int root, int slot) {
        for (int at = slot; at != root; at = target(at)) {
            int sibling = nextSource(at);
            if (sibling != NONE) {
                return sibling;
            }
        }
        return NONE;
    }

    /**
     * Returns whether a slot is in the subtree of {@code root}. The subtree is walked alongside, only to bound the
     * climb by its size: that keeps building a deep chain cheap from either end.
     */
    public boolean isWithin(int root, int slot) {
        for (int up = slot, down = root; up != NONE && down != NONE; up = target(up), down = nextBelow(root, down)) {
            if (up == root) {
                return true;
            }
        }
        return false;
    }

    /** Removes every edge and gives the memory back. */
    public void release() {
        links.release();
        size = 0;
    }

    /** Makes sure that {@link #copyFrom} will succeed. */
    public void reserveLike(EdgeTable other) {
        links.reserveLike(other.links);
        edits.reserveLike(other);
    }

    public void copyFrom(EdgeTable other) {
        links.copyFrom(other.links);
        edits.copyFrom(other.edits);
        size = other.size;
        resetMemberships();
    }

    /** Replaces the edges by those of another table, which is left empty. */
    public void takeOver(EdgeTable other) {
        links.takeOver(other.links);
        size = other.size;
        resetMemberships();
        other.size = 0;
    }

    private void resetMemberships() {
        if (memberships != null) {
            memberships.reset();
        }
    }

    private void unlink(int source) {
        int target = target(source);
        if (target == NONE) {
            return;
        }
        int first = firstSource(target);
        int next = nextSource(source);
        int previous = get(source, PREVIOUS);
        if (source == first) {
            set(target, FIRST_SOURCE, next);
        } else {
            set(previous, NEXT, next);
        }
        set(next == NONE ? first : next, PREVIOUS, previous);
        set(source, TARGET, NONE);
        set(source, NEXT, NONE);
        size--;
    }

    private int get(int slot, int link) {
        return links.get((long) slot << 2 | link) - 1;
    }

    private void set(int slot, int link, int value) {
        links.set((long) slot << 2 | link, value + 1);
    }
}
