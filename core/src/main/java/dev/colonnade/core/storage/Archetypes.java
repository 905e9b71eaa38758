package dev.colonnade.core.storage;

import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.TypeRegistry;
import dev.colonnade.memory.Bits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.collections.impl.map.mutable.primitive.IntObjectHashMap;

/** Every archetype of a world, in order of creation. Only {@link #arrange} removes or reorders any. */
public final class Archetypes {
    private final TypeRegistry types;
    private final ChunkStore store;
    private final EntityTable entities;
    private final List<Archetype> all = new ArrayList<>();
    private final Map<Bits, Archetype> bySignature = new HashMap<>();

    private int arrangement;

    Archetypes(TypeRegistry types, ChunkStore store, EntityTable entities) {
        this.types = types;
        this.store = store;
        this.entities = entities;
    }

    public int size() {
        return all.size();
    }

    public Archetype get(int number) {
        return all.get(number);
    }

    public List<Archetype> all() {
        return Collections.unmodifiableList(all);
    }

    /** Returns a number that changes when {@link #arrange} makes lists of archetypes, and their numbers, stale. */
    public int arrangement() {
        return arrangement;
    }

    /** Keeps these archetypes, in this order, and drops the others with their rows. */
    public void arrange(List<Archetype> order) {
        if (order.equals(all)) {
            return;
        }
        forgetEdges();
        all.forEach(archetype -> archetype.number = -1);
        for (int number = 0; number < order.size(); number++) {
            order.get(number).number = number;
        }
        for (Archetype archetype : all) {
            if (archetype.number < 0) {
                archetype.release();
                bySignature.remove(archetype.signature);
            }
        }
        all.clear();
        all.addAll(order);
        arrangement++;
    }

    /** Returns the archetype with a signature, which it creates on first use. */
    public Archetype of(Bits signature) {
        Archetype archetype = bySignature.get(signature);
        if (archetype == null) {
            RowFormat format = RowFormat.of(
                    signature.stream().mapToObj(types.components()::get).toList());
            archetype = new Archetype(all.size(), signature, format, store, entities);
            all.add(archetype);
            bySignature.put(signature, archetype);
        }
        return archetype;
    }

    /** Returns the edge that adds a type to an archetype that lacks it, or removes it from one that has it. */
    public Archetype.Edge toggle(Archetype from, ComponentType type) {
        Archetype.Edge edge = from.lastEdge;
        return edge != null && from.lastToggled == type.id ? edge : findEdge(from, type);
    }

    /** Returns the edge to any signature. */
    public Archetype.Edge edge(Archetype from, Bits signature) {
        Archetype target = of(signature);
        return new Archetype.Edge(target, ColumnMap.between(from.format, target.format));
    }

    /** Drops the cached edges, whose column maps a change of format makes wrong. */
    void forgetEdges() {
        for (Archetype archetype : all) {
            archetype.edges = null;
            archetype.lastEdge = null;
        }
    }

    private Archetype.Edge findEdge(Archetype from, ComponentType type) {
        Archetype.Edge known = from.edges == null ? null : from.edges.get(type.id);
        Archetype.Edge edge = known != null ? known : connect(from, type);
        from.lastToggled = type.id;
        from.lastEdge = edge;
        return edge;
    }

    private Archetype.Edge connect(Archetype from, ComponentType type) {
        Bits signature = from.signature;
        Archetype.Edge edge = edge(from, signature.has(type.id) ? signature.without(type.id) : signature.with(type.id));
        if (from.edges == null) {
            from.edges = new IntObjectHashMap<>(2);
        }
        from.edges.put(type.id, edge);
        return edge;
    }
}
