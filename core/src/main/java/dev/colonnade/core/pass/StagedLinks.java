package dev.colonnade.core.pass;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Link;
import dev.colonnade.core.Relation;
import dev.colonnade.core.relation.Adjacency;
import dev.colonnade.core.relation.EdgeTable;
import dev.colonnade.core.relation.LinkTable;
import dev.colonnade.core.relation.Relations;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Lists links and edges for one thread's kernels, in a cursor's order. Nothing here throws or changes the world. */
public final class StagedLinks {
    /** Stands for the lists and the records of a kind that the world has never had. */
    private static final Object UNUSED = new Object();

    /** For each listed link, the slot at its other end, and the row of its record if it has one. */
    public final int[] others;

    public final int[] records;

    public int end;

    /** Of a relation, the source that comes next. */
    private int ahead;

    public StagedLinks(int capacity) {
        this.others = new int[capacity];
        this.records = new int[capacity];
    }

    /** Returns the lists of a link or the sources of a relation, or null if its name clashes with another's. */
    static @Nullable Object listsOf(Relations relations, @Nullable Object kind, boolean backwards) {
        try {
            if (kind instanceof Relation relation) {
                EdgeTable edges = relations.peek(relation);
                return edges == null ? UNUSED : edges;
            }
            LinkTable table = kind instanceof Link<?> link ? relations.peek(link) : null;
            return table == null ? UNUSED : table.lists(backwards);
        } catch (ColonnadeException _) {
            return null;
        }
    }

    /** Returns a link's records, or null if it carries none or, given a class, those of another. */
    static @Nullable Object recordsOf(Relations relations, @Nullable Object kind, @Nullable Object type) {
        if (!(kind instanceof Link<?> link)
                || link.type().isEmpty()
                || (type != null && link.type().get() != type)) {
            return null;
        }
        try {
            LinkTable table = relations.peek(link);
            return table == null ? UNUSED : table.values;
        } catch (ColonnadeException _) {
            return null;
        }
    }

    /** Returns about how many links all of some lists hold. */
    static long countOf(Relations relations, @Nullable Object lists) {
        for (int i = 0; i < relations.linkTables().size(); i++) {
            LinkTable table = relations.linkTables().get(i);
            if (table.lists(false) == lists || table.lists(true) == lists) {
                return table.isDirected() ? table.size() : 2L * table.size();
            }
        }
        return 0;
    }

    /**
     * Lists the links of some rising rows' slots from a place on, for as long as their lists are short and there is room. It
     * notes each link's row, and returns the first of the rows that is left. {@link #end} is then the next place.
     */
    public int listShort(Object lists, int[] slots, int[] rows, int from, int to, int[] owners, int at) {
        end = at;
        if (!(lists instanceof Adjacency links) || links.entryBytes != Integer.BYTES) {
            return from;
        }
        Arrays.fill(owners, at, owners.length, 0);
        int next = at;
        int i = from;
        for (; i < to && next <= others.length - Adjacency.SHORT_LIST; i++) {
            int row = rows[i];
            int count = slots[row] < 0 ? 0 : links.copyShort(slots[row], others, next);
            if (count < 0) {
                break;
            }
            owners[next] = row;
            next += count;
        }
        // Only each row's first link has been marked, and the rows rise.
        for (int link = at, owner = 0; link < next; link++) {
            owner = Math.max(owner, owners[link]);
            owners[link] = owner;
        }
        end = next;
        return i;
    }

    /**
     * Lists up to {@code most} of a slot's links from a place on, and returns their number. A call that skips some must
     * follow the one that listed them.
     */
    public int list(Object lists, int slot, int skip, int most, int at) {
        if (lists instanceof Adjacency links) {
            return links.copy(slot, skip, most, others, records, at);
        }
        int count = 0;
        if (lists instanceof EdgeTable edges) {
            ahead = skip == 0 ? edges.firstSource(slot) : ahead;
            for (; count < most && ahead != EdgeTable.NONE; ahead = edges.nextSource(ahead)) {
                others[at + count++] = ahead;
            }
        }
        return count;
    }
}
