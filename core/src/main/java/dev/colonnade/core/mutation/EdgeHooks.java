package dev.colonnade.core.mutation;

import dev.colonnade.core.Entity;
import dev.colonnade.core.Subscription;
import dev.colonnade.core.relation.EdgeSet;
import dev.colonnade.core.relation.LinkTable;
import dev.colonnade.core.relation.Relations;
import dev.colonnade.core.storage.EntityTable;
import dev.colonnade.core.type.TypeUser;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.function.IntPredicate;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.set.mutable.primitive.IntHashSet;

/** The hooks on relations and links. They fire through the {@link HookTable}, which queues their changes. */
public final class EdgeHooks implements TypeUser {
    private record Lists(List<BiConsumer<Entity, Entity>> made, List<BiConsumer<Entity, Entity>> cut) {}

    private final HookTable hooks;
    private final Relations relations;
    private final EntityTable entities;
    private final Map<EdgeSet, Lists> byEdges = new HashMap<>();

    /** The relations and then the links that have a hook for cuts, each in order of name. */
    private List<EdgeSet> watchedForCuts = List.of();

    EdgeHooks(HookTable hooks, Relations relations, EntityTable entities) {
        this.hooks = hooks;
        this.relations = relations;
        this.entities = entities;
    }

    /** Adds a hook for edges that were made, or for those that are about to be cut. */
    public Subscription add(EdgeSet edges, boolean forCuts, BiConsumer<Entity, Entity> hook) {
        Objects.requireNonNull(hook, "hook");
        Lists lists = byEdges.computeIfAbsent(
                edges, _ -> new Lists(new CopyOnWriteArrayList<>(), new CopyOnWriteArrayList<>()));
        List<BiConsumer<Entity, Entity>> list = forCuts ? lists.cut : lists.made;
        // An object of its own, so that ending one subscription of a hook leaves its others.
        BiConsumer<Entity, Entity> entry = (source, target) -> hook.accept(source, target);
        list.add(entry);
        recount();
        return () -> {
            if (list.remove(entry)) {
                recount();
            }
        };
    }

    @Override
    public Optional<String> useOf(Class<?> type) {
        return Optional.of("Unsubscribe the hooks on the links that carry it")
                .filter(_ -> byEdges.keySet().stream()
                        .anyMatch(edges -> edges instanceof LinkTable links
                                && links.link.type().equals(Optional.of(type))));
    }

    public boolean watches(EdgeSet edges) {
        return !byEdges.isEmpty() && byEdges.containsKey(edges);
    }

    /** Announces an edge that was made. The caller settles the hooks. */
    public void related(EdgeSet edges, int source, int target) {
        if (watches(edges)) {
            fire(Objects.requireNonNull(byEdges.get(edges)).made, source, target);
        }
    }

    /** Announces an edge that is about to be cut. The caller settles the hooks. */
    void cutting(EdgeSet edges, int source, int target) {
        if (watches(edges)) {
            fire(Objects.requireNonNull(byEdges.get(edges)).cut, source, target);
        }
    }

    /** Announces all of a slot's edges as about to be cut, but for those whose other end has done so. */
    void isolating(EdgeSet edges, int slot, IntPredicate announced) {
        edges.forEachTarget(slot, target -> {
            if (!announced.test(target)) {
                cutting(edges, slot, target);
            }
        });
        if (edges.isDirected()) {
            edges.forEachSource(slot, source -> {
                if (!announced.test(source)) {
                    cutting(edges, source, slot);
                }
            });
        }
    }

    boolean watchesCuts() {
        return !watchedForCuts.isEmpty();
    }

    /** Returns whether despawning the entity in a slot would fire a hook. */
    boolean applyTo(int slot) {
        for (int i = 0; i < watchedForCuts.size(); i++) {
            if (watchedForCuts.get(i).hasTargets(slot) || watchedForCuts.get(i).countSources(slot, 1) > 0) {
                return true;
            }
        }
        return false;
    }

    /** Announces each edge of some entities once. */
    void announceDespawns(IntArrayList slots) {
        if (watchesCuts()) {
            IntHashSet announced = new IntHashSet();
            slots.each(slot -> {
                watchedForCuts.forEach(edges -> isolating(edges, slot, announced::contains));
                announced.add(slot);
            });
        }
    }

    private void fire(List<BiConsumer<Entity, Entity>> list, int source, int target) {
        for (BiConsumer<Entity, Entity> hook : list) {
            hooks.call(() -> hook.accept(entities.entityAt(source), entities.entityAt(target)));
        }
    }

    private void recount() {
        byEdges.values().removeIf(lists -> lists.made.isEmpty() && lists.cut.isEmpty());
        List<EdgeSet> watched = new ArrayList<>(relations.tables());
        watched.addAll(relations.linkTables());
        watched.removeIf(
                edges -> !byEdges.containsKey(edges) || byEdges.get(edges).cut.isEmpty());
        watchedForCuts = List.copyOf(watched);
    }
}
