package dev.colonnade.core.mutation;

import dev.colonnade.core.change.Access;
import dev.colonnade.core.query.Conditions;
import dev.colonnade.core.storage.Archetype;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.SparseTable;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.Layout;
import dev.colonnade.memory.Bits;
import java.util.List;

/** Adds components to one entity, and removes them. */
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

    /** Adds a validated component that the entity lacks. The layout is the type's, which may be a constant to the JIT. */
    void add(int slot, int location, ComponentType type, Layout layout, Object value) {
        if (type.sparse) {
            SparseTable table = storage.sparse(type);
            table.reserveFor(slot);
            write(table.nextRow(), type, layout, value);
            table.append(slot);
        } else {
            Chunk chunk = storage.chunks.at(location);
            Archetype source = (Archetype) chunk.table;
            Archetype.Edge edge = storage.archetypes.toggle(source, type);
            write(edge.target().nextRow(), type, layout, value);
            source.moveRow(chunk, location & Chunk.ROW_MASK, edge);
        }
        hooks.fire(HookTable.Moment.ADD, type, slot);
    }

    /** Adds or replaces several components in one move. */
    void put(int slot, Parts parts) {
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

    /** Removes a component that the entity has at a location. */
    void remove(int slot, int location, ComponentType type) {
        removals.reserve(type, 1);
        if (type.sparse) {
            removals.announce(type, slot);
            storage.sparse(type).remove(slot, location);
            return;
        }
        Chunk chunk = storage.chunks.at(location);
        Archetype source = (Archetype) chunk.table;
        Archetype.Edge edge = storage.archetypes.toggle(source, type);
        edge.target().reserve(1);
        removals.announce(type, slot);
        source.moveRow(chunk, location & Chunk.ROW_MASK, edge);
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
    void reserveSparse(Parts parts, int slot) {
        for (ComponentType type : parts.types) {
            if (type.sparse && storage.locateSparse(type, slot) < 0) {
                storage.sparse(type).reserveFor(slot);
                storage.sparse(type).reserve(1);
            }
        }
    }

    void appendSparse(ComponentType type, int slot, Object value) {
        SparseTable table = storage.sparse(type);
        write(table.nextRow(), type, type.layout, value);
        table.append(slot);
    }

    /** Fills in a new component in the reserved row after a chunk's last. */
    private void write(Chunk sink, ComponentType type, Layout layout, Object value) {
        layout.codec().write(sink, sink.format.firstColumn(type), sink.size, value);
        access.stampAdded(type, sink, sink.size, sink.size + 1);
    }
}
