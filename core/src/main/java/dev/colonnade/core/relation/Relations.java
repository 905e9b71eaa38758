package dev.colonnade.core.relation;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Relation;
import dev.colonnade.core.storage.Memberships;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.memory.SlabPool;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A world's relations, in order of name, which unlike that of first use is the same after a restore. */
public final class Relations {
    private final SlabPool pool;
    private final Map<String, EdgeTable> byName = new HashMap<>();
    private final List<EdgeTable> tables = new ArrayList<>();
    private final Memberships memberships;

    public Relations(Storage storage) {
        this.pool = storage.pool;
        this.memberships = new Memberships(storage.scratch, tables);
    }

    public List<EdgeTable> tables() {
        return tables;
    }

    /** Returns a relation's edges if it is in use. Unlike {@link #of}, it is safe on workers. */
    public @Nullable EdgeTable peek(Relation relation) {
        EdgeTable table = byName.get(relation.name());
        if (table != null && table.relation.isHierarchy() != relation.isHierarchy()) {
            throw CoreError.ALREADY_DEFINED.because(
                    "'" + relation.name() + "' names both a hierarchy and a general relation.", "Rename one of them.");
        }
        return table;
    }

    public EdgeTable of(Relation relation) {
        EdgeTable table = peek(relation);
        if (table == null) {
            table = new EdgeTable(relation, pool, memberships);
            byName.put(relation.name(), table);
            tables.add(table);
            tables.sort(Comparator.comparing(each -> each.relation.name()));
            memberships.renumber();
        }
        return table;
    }

    /** Returns the position among the {@link #tables} of the first from {@code from} on that may have an entity, or -1. */
    public int next(int slot, int from) {
        return memberships.next(slot, from);
    }

    /** Returns whether an entity has children in any hierarchy. */
    public boolean hasChildren(int slot) {
        for (int i = next(slot, 0); i >= 0; i = next(slot, i + 1)) {
            if (tables.get(i).relation.isHierarchy() && tables.get(i).firstSource(slot) != EdgeTable.NONE) {
                return true;
            }
        }
        return false;
    }

    public boolean hasEdges() {
        return tables.stream().anyMatch(table -> table.size() > 0);
    }

    public void isolate(int slot) {
        for (int i = next(slot, 0); i >= 0; i = next(slot, i + 1)) {
            tables.get(i).isolate(slot);
        }
        memberships.remove(slot);
    }

    public void shrink() {
        memberships.reset();
        tables.stream().filter(table -> table.size() == 0).forEach(EdgeTable::release);
    }
}
