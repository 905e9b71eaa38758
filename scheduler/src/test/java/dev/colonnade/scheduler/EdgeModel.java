package dev.colonnade.scheduler;

import dev.colonnade.core.Entity;
import dev.colonnade.core.Link;
import dev.colonnade.core.Relation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Relations and links as plain maps of pairs. */
final class EdgeModel {
    record Debt(int amount) {}

    static final Link<Void> KNOWS = Link.of("knows").undirected();
    static final Link<Debt> OWES = Link.of("owes", Debt.class);
    static final Relation LIKES = Relation.of("likes");

    enum Kind {
        KNOWS,
        OWES,
        LIKES,
        PARENT;

        boolean isLink() {
            return this == KNOWS || this == OWES;
        }

        Link<?> link() {
            return this == KNOWS ? EdgeModel.KNOWS : EdgeModel.OWES;
        }

        Relation relation() {
            return this == LIKES ? EdgeModel.LIKES : Relation.PARENT;
        }

        Edge edge(Entity source, Entity target) {
            return this == KNOWS && source.index() > target.index()
                    ? new Edge(this, target, source)
                    : new Edge(this, source, target);
        }
    }

    record Edge(Kind kind, Entity source, Entity target) {}

    final List<Entity> alive = new ArrayList<>();
    final Set<Entity> disabled = new HashSet<>();

    /** Each edge with its amount, oldest first. */
    final Map<Edge, Integer> edges = new LinkedHashMap<>();

    /** The sources whose change the systems have yet to see. */
    final Map<Kind, Set<Entity>> changed = new EnumMap<>(Kind.class);

    EdgeModel() {
        for (Kind kind : Kind.values()) {
            changed.put(kind, new HashSet<>());
        }
    }

    EdgeModel copy() {
        EdgeModel copy = new EdgeModel();
        copy.alive.addAll(alive);
        copy.disabled.addAll(disabled);
        copy.edges.putAll(edges);
        changed.forEach((kind, sources) -> copy.changed(kind).addAll(sources));
        return copy;
    }

    Set<Entity> changed(Kind kind) {
        return changed.computeIfAbsent(kind, _ -> new HashSet<>());
    }

    void put(Kind kind, Entity source, Entity target, int amount) {
        Edge edge = kind.edge(source, target);
        boolean isNew = !edges.containsKey(edge);
        if (isNew && !kind.isLink()) {
            remove(kind, source, target);
        }
        edges.put(edge, amount);
        if (isNew || kind == Kind.OWES) {
            note(edge);
        }
    }

    /** Cuts a link, or the source's edge whatever its target. */
    void remove(Kind kind, Entity source, Entity target) {
        cut(edges.keySet().stream()
                .filter(edge -> kind.isLink()
                        ? edge.equals(kind.edge(source, target))
                        : edge.kind == kind && edge.source.equals(source))
                .toList());
    }

    void despawn(Entity entity) {
        List<Edge> own = touching(entity);
        alive.remove(entity);
        disabled.remove(entity);
        cut(own);
        own.stream()
                .filter(edge -> edge.kind == Kind.PARENT && edge.target.equals(entity))
                .forEach(edge -> despawn(edge.source));
    }

    List<Edge> touching(Entity entity) {
        return edges.keySet().stream()
                .filter(edge -> edge.source.equals(entity) || edge.target.equals(entity))
                .toList();
    }

    void cut(List<Edge> some) {
        some.forEach(edges::remove);
        some.forEach(this::note);
    }

    /** Returns each entity's targets or its sources, in the promised order. */
    Map<Entity, List<Entity>> lists(Kind kind, boolean sources) {
        Map<Entity, List<Entity>> lists = new HashMap<>();
        for (Edge edge : edges.keySet()) {
            if (edge.kind == kind && (!sources || kind == Kind.KNOWS)) {
                lists.computeIfAbsent(edge.source, _ -> new ArrayList<>()).add(edge.target);
            }
            if (edge.kind == kind && (sources || kind == Kind.KNOWS)) {
                lists.computeIfAbsent(edge.target, _ -> new ArrayList<>()).add(edge.source);
            }
        }
        if (kind.isLink()) {
            lists.values().forEach(list -> list.sort(Comparator.comparingInt(Entity::index)));
        }
        return lists;
    }

    private void note(Edge edge) {
        changed(edge.kind).add(edge.source);
        if (edge.kind == Kind.KNOWS) {
            changed(edge.kind).add(edge.target);
        }
    }
}
