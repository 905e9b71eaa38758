package dev.colonnade.core.storage;

import dev.colonnade.core.type.TypeRegistry;
import dev.colonnade.memory.Bits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Every archetype of a world, in order of creation. Only {@link #arrange} removes or reorders any. */
public final class Archetypes {
    private final TypeRegistry types;
    private final ChunkStore store;
    private final EntityTable entities;
    private final List<Archetype> all = new ArrayList<>();
    private final List<Archetype> view = Collections.unmodifiableList(all);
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
        return view;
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

    /** Returns the edge that a change takes from an archetype. */
    public Archetype.Edge edge(Archetype from, Archetype.Change change) {
        Archetype.Edge edge = from.lastEdge;
        return edge != null && from.lastChange == change ? edge : findEdge(from, change);
    }

    /** Drops the cached edges, whose column maps a change of format makes wrong. */
    void forgetEdges() {
        for (Archetype archetype : all) {
            archetype.edges = null;
            archetype.lastEdge = null;
        }
    }

    private Archetype.Edge findEdge(Archetype from, Archetype.Change change) {
        if (from.edges == null) {
            from.edges = new HashMap<>(2);
        }
        Archetype.Edge edge = from.edges.get(change);
        if (edge == null) {
            Archetype target =
                    of(change.adds() ? from.signature.union(change.types()) : from.signature.minus(change.types()));
            edge = new Archetype.Edge(target, ColumnMap.between(from.format, target.format));
            from.edges.put(change, edge);
        }
        from.lastChange = change;
        from.lastEdge = edge;
        return edge;
    }
}
