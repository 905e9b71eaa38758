package dev.colonnade.core.relation;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Link;
import dev.colonnade.core.storage.Memberships;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.memory.IntList;
import dev.colonnade.memory.Raw;
import dev.colonnade.memory.SlabPool;
import java.util.BitSet;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** The links of one kind, between entity slots. Each is in its source's list of targets and its target's list of sources. */
public final class LinkTable implements EdgeSet {
    /** Receives one link, with the row of its record. */
    @FunctionalInterface
    public interface Visitor {
        void visit(int source, int target, int row);
    }

    public static final int MAX_LINKS = 1 << 28;

    /** A batch with a link for every so many slots is worth a pass over all slots, to lay its lists out in order. */
    private static final int SLOTS_PER_LINK = 16;

    private static final int PREFETCHED_ENDS = 256;

    public final Link<?> link;
    public final @Nullable LinkValues values;

    private final EditTicks edits;
    private final Adjacency targets;

    /** The same lists as the targets, if the links are undirected. */
    private final Adjacency sources;

    private final SlabPool pool;
    private final @Nullable Memberships memberships;
    private int position;
    private int size;

    /** Keeps the JIT from dropping the reads of {@link #prefetch}. */
    @SuppressWarnings("UnusedVariable")
    private int prefetched;

    /** Without memberships, it is a table that is not yet a world's, or only a copy. */
    public LinkTable(Link<?> link, @Nullable ComponentType type, SlabPool pool, @Nullable Memberships memberships) {
        this.link = link;
        this.pool = pool;
        this.memberships = memberships;
        this.values = type == null ? null : new LinkValues(type, pool);
        this.edits = new EditTicks(pool);
        this.targets = new Adjacency(pool, type != null);
        this.sources = link.isDirected() ? new Adjacency(pool, type != null) : targets;
    }

    public static ColonnadeException tooMany(Link<?> link) {
        return CoreError.LIMIT_EXCEEDED.because(
                "There would be more than " + MAX_LINKS + " links in '" + link.name() + "'.",
                "Spread them over several kinds.");
    }

    /** Returns an empty table of the same kind, which is no world's. */
    public LinkTable newEmpty() {
        return new LinkTable(link, values == null ? null : values.type, pool, null);
    }

    /** Returns whether snapshots leave these links out, as they do their record. */
    public boolean isTransient() {
        return values != null && values.type.descriptor.isTransient();
    }

    /** Returns each slot's targets, or backwards its sources. */
    public Adjacency lists(boolean backwards) {
        return backwards ? sources : targets;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public EditTicks edits() {
        return edits;
    }

    @Override
    public void forEachSlot(IntConsumer action) {
        targets.forEachSlot(action);
        if (link.isDirected()) {
            sources.forEachSlot(action);
        }
        edits.forEachSlot(action);
    }

    @Override
    public void listedAt(int newPosition) {
        position = newPosition;
    }

    @Override
    public boolean hasEdge(int source, int target) {
        return targets.find(source, target) != Adjacency.ABSENT;
    }

    @Override
    public boolean hasTargets(int source) {
        return targets.count(source) > 0;
    }

    @Override
    public int countSources(int target, int enough) {
        return sources.count(target);
    }

    @Override
    public void forEachSource(int target, IntConsumer action) {
        sources.forEach(target, (source, _) -> action.accept(source));
    }

    @Override
    public void forEachTarget(int source, IntConsumer action) {
        targets.forEach(source, (target, _) -> action.accept(target));
    }

    @Override
    public boolean isDirected() {
        return link.isDirected();
    }

    /** Visits the links of the slots below a number, by source and then by target. An undirected one comes once. */
    public void forEach(int slots, Visitor visitor) {
        for (int slot = 0; slot < slots && size > 0; slot++) {
            int source = slot;
            targets.forEach(source, (target, row) -> {
                if (link.isDirected() || source < target) {
                    visitor.visit(source, target, row);
                }
            });
        }
    }

    /** Adds a link that is not there, and returns the row to store its record in. If it throws, nothing has changed. */
    public int add(int source, int target) {
        if (size == MAX_LINKS) {
            throw tooMany(link);
        }
        targets.reserve(source);
        sources.reserve(target);
        edits.reserve(source);
        edits.reserve(target);
        int row = values == null ? 0 : values.take();
        targets.insert(source, target, row);
        sources.insert(target, source, row);
        size++;
        if (memberships != null) {
            memberships.add(position, source);
            memberships.add(position, target);
        }
        return row;
    }

    /** Adds links, all or none, given as a source and a target in turn. Returns the numbers of those that were new. */
    public BitSet addAll(IntList ends, int slots) {
        BitSet added = new BitSet();
        try {
            if (ends.size() / 2 >= slots / SLOTS_PER_LINK) {
                layOut(ends, slots);
            }
            for (int i = 0; i < ends.size(); i += 2) {
                if (i % PREFETCHED_ENDS == 0) {
                    prefetch(ends, i, Math.min(ends.size(), i + PREFETCHED_ENDS));
                }
                if (!hasEdge(ends.get(i), ends.get(i + 1))) {
                    var _ = add(ends.get(i), ends.get(i + 1));
                    added.set(i / 2);
                }
            }
            return added;
        } catch (RuntimeException e) {
            undo(ends, added, slots);
            throw e;
        }
    }

    /** Takes back what {@link #addAll} did, and the memory that it took. */
    public void undo(IntList ends, BitSet added, int slots) {
        added.stream().forEach(number -> remove(ends.get(2 * number), ends.get(2 * number + 1)));
        for (int i = 0; i < ends.size(); i++) {
            Adjacency lists = lists(i % 2 == 1);
            if (lists.count(ends.get(i)) == 0) {
                lists.clear(ends.get(i));
            }
        }
        shrink(slots);
    }

    /** Removes a link that is there. */
    public void remove(int source, int target) {
        free(targets.find(source, target));
        targets.remove(source, target);
        sources.remove(target, source);
    }

    /** Notes that a link was added, removed or given another record. */
    public void noteEdit(int source, int target, long tick) {
        edits.note(source, tick);
        if (!link.isDirected()) {
            edits.note(target, tick);
        }
    }

    /** Removes every link that a slot is part of. */
    public void isolate(int slot, long tick) {
        if (targets.count(slot) > 0) {
            targets.forEach(slot, (target, row) -> {
                sources.remove(target, slot);
                free(row);
                noteEdit(slot, target, tick);
            });
            targets.clear(slot);
        }
        if (sources.count(slot) > 0) {
            sources.forEach(slot, (source, row) -> {
                targets.remove(source, slot);
                free(row);
                noteEdit(source, slot, tick);
            });
            sources.clear(slot);
        }
    }

    public void clear(long tick) {
        if (edits.areTracked()) {
            targets.forEachSlot(slot -> edits.note(slot, tick));
        }
        releaseLinks();
    }

    /** Packs the links of the slots below a number into less memory. It takes none off the heap meanwhile. */
    void shrink(int slots) {
        if (size == 0) {
            releaseLinks();
            return;
        }
        LinkValues records = values;
        if (records != null && records.rows().size() > size) {
            forEach(slots, (source, target, row) -> {
                if (row >= size) {
                    int lower = records.moveBelow(row, size);
                    targets.setRow(source, target, lower);
                    sources.setRow(target, source, lower);
                }
            });
            records.keep(size);
        }
        targets.shrink(slots);
        if (link.isDirected()) {
            sources.shrink(slots);
        }
    }

    /** Removes every link and gives all memory back. */
    public void release() {
        releaseLinks();
        edits.release();
    }

    /** Makes sure that {@link #copyFrom} will succeed. */
    public void reserveLike(LinkTable other) {
        targets.reserveLike(other.targets);
        sources.reserveLike(other.sources);
        edits.reserveLike(other);
        if (values != null && other.values != null) {
            values.reserveLike(other.values);
        }
    }

    public void copyFrom(LinkTable other) {
        targets.copyFrom(other.targets);
        if (link.isDirected()) {
            sources.copyFrom(other.sources);
        }
        edits.copyFrom(other.edits);
        if (values != null && other.values != null) {
            values.copyFrom(other.values);
        }
        replaced(other.size);
    }

    /** Replaces the links by those of another table, which is left empty. */
    public void takeOver(LinkTable other) {
        targets.takeOver(other.targets);
        if (link.isDirected()) {
            sources.takeOver(other.sources);
        }
        if (values != null && other.values != null) {
            values.takeOver(other.values);
        }
        replaced(other.size);
        other.size = 0;
    }

    /** Gives the empty lists their runs in order of slot, so that a pass over the entities reads memory in order. */
    private void layOut(IntList ends, int slots) {
        int[] targetCounts = new int[slots];
        int[] sourceCounts = link.isDirected() ? new int[slots] : targetCounts;
        for (int i = 0; i < ends.size(); i += 2) {
            targetCounts[ends.get(i)]++;
            sourceCounts[ends.get(i + 1)]++;
        }
        for (int slot = 0; slot < slots; slot++) {
            targets.expect(slot, targetCounts[slot]);
            sources.expect(slot, sourceCounts[slot]);
        }
    }

    /** Touches lists in loops so short that the processor overlaps their cache misses. */
    private void prefetch(IntList ends, int from, int to) {
        long[] runs = new long[to - from];
        for (int i = from; i < to; i++) {
            runs[i - from] = lists(i % 2 == 1).runFrom(ends.get(i), 0);
        }
        int sum = 0;
        for (int i = from; i < to; i++) {
            Adjacency lists = lists(i % 2 == 1);
            long run = runs[i - from];
            sum += run == 0 ? 0 : Raw.getInt(lists.pageOf(run), lists.offsetOf(run, 0));
        }
        prefetched = sum;
    }

    private void free(int row) {
        size--;
        if (values != null) {
            values.free(row);
        }
    }

    /** Removes every link without noting it, and gives their memory back. */
    public void releaseLinks() {
        targets.release();
        sources.release();
        if (values != null) {
            values.release();
        }
        size = 0;
    }

    private void replaced(int newSize) {
        size = newSize;
        if (memberships != null) {
            memberships.reset();
        }
    }
}
