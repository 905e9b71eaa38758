package dev.colonnade.core.relation;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Link;
import dev.colonnade.core.Relation;
import dev.colonnade.core.storage.Memberships;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.type.ComponentSpec;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.Lifecycle;
import dev.colonnade.core.type.TypeUser;
import dev.colonnade.memory.SlabPool;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A world's relations and links, each in order of name, which unlike that of first use is the same after a restore. */
public final class Relations implements TypeUser {
    private final SlabPool pool;
    private final Map<String, EdgeTable> byName = new HashMap<>();
    private final List<EdgeTable> tables = new ArrayList<>();
    private final Memberships memberships;
    private final Storage storage;
    private final Map<String, LinkTable> linksByName = new HashMap<>();
    private final List<LinkTable> linkTables = new ArrayList<>();
    private final Memberships linkMemberships;

    public Relations(Storage storage) {
        this.pool = storage.pool;
        this.memberships = new Memberships(storage.scratch, tables);
        this.storage = storage;
        this.linkMemberships = new Memberships(storage.scratch, linkTables);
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

    public List<LinkTable> linkTables() {
        return linkTables;
    }

    /** Returns the links of a name, if any are in use. */
    public @Nullable LinkTable linksNamed(String name) {
        return linksByName.get(name);
    }

    /** Returns a kind's links if it is in use. Unlike {@link #of}, it is safe on workers. */
    public @Nullable LinkTable peek(Link<?> link) {
        LinkTable table = linksByName.get(link.name());
        if (table != null && table.link != link && !table.link.equals(link)) {
            throw clash(table.link, link);
        }
        return table;
    }

    public LinkTable of(Link<?> link) {
        LinkTable table = peek(link);
        if (table == null) {
            ComponentType record = link.type().map(storage.types::component).orElse(null);
            if (record != null) {
                checkRecord(link, record.descriptor);
            }
            table = new LinkTable(link, record, pool, linkMemberships);
            linksByName.put(link.name(), table);
            linkTables.add(table);
            linkTables.sort(Comparator.comparing(each -> each.link.name()));
            linkMemberships.renumber();
        }
        return table;
    }

    /** Throws if a link's record is described as expiring, which only an entity's component can be. */
    public static void checkRecord(Link<?> link, ComponentSpec<?> record) {
        if (record.lifecycle().expiry() != Lifecycle.NEVER) {
            throw CoreError.INVALID_ARGUMENT.because(
                    link + " cannot carry " + record.name() + ", which expires, because links do not.",
                    "Give the link a record with its last step, and cut it in a system with commands().unlink.");
        }
    }

    public static ColonnadeException clash(Link<?> first, Link<?> second) {
        return CoreError.ALREADY_DEFINED.because(
                first + " and " + second + " have the same name.", "Rename one of them, or keep one in a constant.");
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

    /** Returns whether a despawn may have anything to {@link #isolate}. */
    public boolean areInUse() {
        return Stream.<EdgeSet>concat(tables.stream(), linkTables.stream())
                .anyMatch(edges -> edges.size() > 0 || edges.edits().areTracked());
    }

    /** Cuts all edges and links of an entity that is being despawned. */
    public void isolate(int slot, long tick) {
        for (int i = next(slot, 0); i >= 0; i = next(slot, i + 1)) {
            tables.get(i).isolate(slot, tick);
            tables.get(i).edits().forget(slot);
        }
        memberships.remove(slot);
        if (!linkTables.isEmpty()) {
            unlink(slot, tick);
        }
    }

    public void shrink() {
        memberships.reset();
        tables.stream().filter(table -> table.size() == 0).forEach(EdgeTable::release);
        linkMemberships.reset();
        linkTables.forEach(table -> table.shrink(storage.entities.slots()));
    }

    @Override
    public Optional<String> useOf(Class<?> type) {
        return linkTables.stream()
                .filter(table -> table.size() > 0 && table.link.type().equals(Optional.of(type)))
                .findFirst()
                .map(table -> "Clear the links '" + table.link.name() + "', which carry it");
    }

    @Override
    public void forget(Set<Class<?>> types) {
        for (LinkTable table : List.copyOf(linkTables)) {
            if (table.link.type().filter(types::contains).isPresent()) {
                table.release();
                linkTables.remove(table);
                linksByName.remove(table.link.name());
                linkMemberships.renumber();
            }
        }
    }

    private void unlink(int slot, long tick) {
        for (int i = linkMemberships.next(slot, 0); i >= 0; i = linkMemberships.next(slot, i + 1)) {
            linkTables.get(i).isolate(slot, tick);
            linkTables.get(i).edits().forget(slot);
        }
        linkMemberships.remove(slot);
    }
}
