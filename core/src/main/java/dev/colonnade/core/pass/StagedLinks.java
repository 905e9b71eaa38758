package dev.colonnade.core.pass;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Link;
import dev.colonnade.core.Relation;
import dev.colonnade.core.relation.Adjacency;
import dev.colonnade.core.relation.EdgeTable;
import dev.colonnade.core.relation.LinkTable;
import dev.colonnade.core.relation.Relations;
import org.jspecify.annotations.Nullable;

/** Lists links and edges for one thread's kernels, in a cursor's order. Nothing here throws or changes the world. */
public final class StagedLinks {
    /** Stands for the lists and the records of a kind that the world has never had. */
    private static final Object UNUSED = new Object();

    /** For each listed link, the slot at its other end, and the row of its record if it has one. */
    public final int[] others;

    public final int[] records;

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
