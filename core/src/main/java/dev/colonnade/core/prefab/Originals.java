package dev.colonnade.core.prefab;

import dev.colonnade.core.relation.EdgeTable;
import dev.colonnade.core.relation.LinkTable;
import dev.colonnade.core.relation.Relations;
import dev.colonnade.core.storage.SparseTable;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.type.ComponentType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** An entity and its descendants in every hierarchy, which are about to be copied. */
public final class Originals implements Template.Scope {
    private final Storage storage;
    private final List<Integer> slots = new ArrayList<>();
    private final Map<Long, Integer> numbers = new HashMap<>();

    private Originals(Storage storage) {
        this.storage = storage;
    }

    /** Returns the template of a copy, as the entities are now. */
    public static Template templateOf(Storage storage, Relations relations, long root) {
        storage.require(root);
        Originals originals = new Originals(storage);
        originals.add((int) root);
        List<List<Object>> components = new ArrayList<>();
        List<Template.Edge> edges = new ArrayList<>();
        for (int member = 0; member < originals.slots.size(); member++) {
            int slot = originals.slots.get(member);
            components.add(originals.componentsOf(slot));
            for (EdgeTable table : relations.tables()) {
                if (table.relation.isHierarchy()) {
                    table.forEachTo(slot, (child, _) -> originals.add(child));
                }
            }
        }
        relations.tables().forEach(table -> originals.addEdges(table, edges));
        List<Template.Linkage> links = new ArrayList<>();
        relations.linkTables().forEach(table -> originals.addLinks(table, links));
        return new Template(components, edges, links, originals, false);
    }

    @Override
    public int memberOf(long handle, int user, String place) {
        return numbers.getOrDefault(handle, Template.OUTSIDE);
    }

    /** Returns the handles that the originals had, in the order of the template's members. */
    public long[] handles() {
        long[] handles = new long[slots.size()];
        numbers.forEach((handle, member) -> handles[member] = handle);
        return handles;
    }

    private void add(int slot) {
        if (numbers.putIfAbsent(storage.entities.handleAt(slot), slots.size()) == null) {
            slots.add(slot);
        }
    }

    private int memberAt(int slot) {
        return numbers.getOrDefault(storage.entities.handleAt(slot), Template.OUTSIDE);
    }

    private List<Object> componentsOf(int slot) {
        List<ComponentType> types = new ArrayList<>(storage.chunks.at(storage.entities.locationAt(slot)).format.types);
        for (SparseTable table : storage.sparseTables()) {
            if (table.locationOf(slot) >= 0) {
                types.add(table.type);
            }
        }
        // Hooks fire in this order, which unlike that of ids survives a restore.
        types.sort(Comparator.comparing(ComponentType::name));
        List<Object> values = new ArrayList<>();
        types.forEach(type -> values.add(storage.read(type, storage.locate(type, slot))));
        return values;
    }

    /** Inner edges are listed by target, so that its sources keep their order. */
    private void addEdges(EdgeTable table, List<Template.Edge> edges) {
        for (int member = 0; member < slots.size(); member++) {
            table.forEachTo(slots.get(member), (source, target) -> {
                if (memberAt(source) != Template.OUTSIDE) {
                    edges.add(new Template.Edge(table.relation, memberAt(source), memberAt(target), 0));
                }
            });
            int target = table.target(slots.get(member));
            if (target != EdgeTable.NONE && memberAt(target) == Template.OUTSIDE) {
                edges.add(
                        new Template.Edge(table.relation, member, Template.OUTSIDE, storage.entities.handleAt(target)));
            }
        }
    }

    private void addLinks(LinkTable table, List<Template.Linkage> links) {
        for (int slot : slots) {
            table.lists(false)
                    .forEach(
                            slot,
                            (target, row) -> links.add(new Template.Linkage(
                                    table.link,
                                    memberAt(slot),
                                    memberAt(target),
                                    storage.entities.handleAt(target),
                                    table.values == null ? null : table.values.read(row))));
        }
    }
}
