package dev.colonnade.core.mutation;

import dev.colonnade.core.change.Access;
import dev.colonnade.core.query.Conditions;
import dev.colonnade.core.storage.Archetype;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.SparseTable;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.memory.Bits;
import java.util.List;

/** Adds several components to one entity at once, or removes them. */
final class Editor {
    private final Storage storage;
    private final Access access;
    private final HookTable hooks;
    private final Removals removals;

    Editor(Access access, HookTable hooks, Removals removals) {
        this.storage = access.storage;
        this.access = access;
        this.hooks = hooks;
        this.removals = removals;
    }

    /** Adds or replaces several components in one move. */
    void put(int slot, ComponentValues parts) {
        List<ComponentType> added = parts.types.stream()
                .filter(type -> storage.locate(type, slot) < 0)
                .toList();
        int location = storage.entities.locationAt(slot);
        Chunk chunk = storage.chunks.at(location);
        Archetype source = (Archetype) chunk.table;
        reserveSparse(parts, slot);
        Bits signature = parts.addTo(source.signature);
        if (!signature.equals(source.signature)) {
            Archetype.Edge edge = storage.archetypes.edge(source, signature);
            edge.target().reserve(1);
            source.moveRow(chunk, location & Chunk.ROW_MASK, edge);
        }
        for (int part = 0; part < parts.size(); part++) {
            ComponentType type = parts.types.get(part);
            int at = storage.locate(type, slot);
            if (at < 0) {
                appendSparse(type, slot, parts.values.get(part));
                continue;
            }
            access.replace(type, at, parts.values.get(part));
            if (added.contains(type)) {
                access.stampAdded(type, storage.chunks.at(at), at & Chunk.ROW_MASK, (at & Chunk.ROW_MASK) + 1);
            }
        }
        added.forEach(type -> hooks.fire(HookTable.Moment.ADD, type, slot));
    }

    /** Removes several components that the entity has, in one move. */
    void remove(int slot, int location, List<ComponentType> types) {
        Chunk chunk = storage.chunks.at(location);
        Archetype source = (Archetype) chunk.table;
        Archetype.Edge edge = storage.archetypes.edge(source, source.signature.minus(Conditions.ids(types)));
        if (edge.target() != source) {
            edge.target().reserve(1);
        }
        types.forEach(type -> removals.reserve(type, 1));
        types.forEach(type -> removals.announce(type, slot));
        types.stream()
                .filter(type -> type.sparse)
                .forEach(type -> storage.sparse(type).remove(slot));
        if (edge.target() != source) {
            source.moveRow(chunk, location & Chunk.ROW_MASK, edge);
        }
    }

    /** Makes room for the sparse parts that the entity in a slot lacks. */
    void reserveSparse(ComponentValues parts, int slot) {
        for (ComponentType type : parts.types) {
            if (type.sparse && storage.locateSparse(type, slot) < 0) {
                storage.sparse(type).reserveFor(slot);
                storage.sparse(type).reserve(1);
            }
        }
    }

    void appendSparse(ComponentType type, int slot, Object value) {
        SparseTable table = storage.sparse(type);
        Chunk sink = table.nextRow();
        type.layout.codec().write(sink, sink.format.firstColumn(type), sink.size, value);
        access.stampAdded(type, sink, sink.size, sink.size + 1);
        table.append(slot);
    }
}
