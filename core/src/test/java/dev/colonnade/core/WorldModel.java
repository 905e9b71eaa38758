package dev.colonnade.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.ModelTypes.Ash;
import dev.colonnade.core.ModelTypes.Fuse;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a world of {@link ModelTypes} should hold, in plain maps. */
final class WorldModel {
    /** One call of a hook. */
    record Call(String hook, Entity entity, Object value) {}

    final Map<Entity, Map<Class<?>, Object>> entities = new LinkedHashMap<>();
    final List<Entity> dead = new ArrayList<>();

    /** How often each call is due. */
    final Map<Call, Integer> calls = new HashMap<>();

    boolean hooked;

    /** Per relation, each source's target, oldest edge first. */
    private final Map<Relation, Map<Entity, Entity>> edges = new HashMap<>();

    private final Set<Entity> issued = new HashSet<>();

    boolean isAlive(Entity entity) {
        return entities.containsKey(entity);
    }

    Map<Class<?>, Object> components(Entity entity) {
        return Objects.requireNonNull(entities.get(entity));
    }

    boolean has(Entity entity, Class<?> type) {
        return isAlive(entity) && components(entity).containsKey(type);
    }

    void spawn(Entity entity, Object... values) {
        if (!issued.add(entity)) {
            throw new AssertionError(entity + " was issued twice");
        }
        entities.put(entity, new HashMap<>());
        Stream.of(values).forEach(value -> set(entity, value));
    }

    void set(Entity entity, Object value) {
        for (Object part : ModelTypes.parts(value)) {
            if (components(entity).put(part.getClass(), part) == null) {
                expect("add", entity, part);
            }
        }
    }

    boolean remove(Entity entity, Class<?> type) {
        boolean any = false;
        for (Class<?> member : ModelTypes.members(type)) {
            Object old = components(entity).remove(member);
            if (old != null) {
                any = true;
                expect("remove", entity, old);
            }
            if (hooked && old instanceof Fuse) {
                set(entity, new Ash());
            }
        }
        return any;
    }

    void despawn(Collection<Entity> roots) {
        Set<Entity> victims = new LinkedHashSet<>(roots);
        victims.retainAll(entities.keySet());
        for (int before = 0; before != victims.size(); ) {
            before = victims.size();
            ModelTypes.RELATIONS.stream()
                    .filter(Relation::isHierarchy)
                    .flatMap(hierarchy -> edges(hierarchy).entrySet().stream())
                    .filter(edge -> victims.contains(edge.getValue()))
                    .forEach(edge -> victims.add(edge.getKey()));
        }
        for (Entity victim : victims) {
            for (Object value : components(victim).values()) {
                expect("despawn", victim, value);
                expect("remove", victim, value);
            }
            entities.remove(victim);
            dead.add(victim);
        }
        edges.values()
                .forEach(all -> all.entrySet().removeIf(edge -> !isAlive(edge.getKey()) || !isAlive(edge.getValue())));
    }

    Map<Entity, Entity> edges(Relation relation) {
        return edges.computeIfAbsent(relation, _ -> new LinkedHashMap<>());
    }

    /** Returns whether an edge between two living entities is legal. */
    boolean allows(Entity source, Relation relation, Entity target) {
        return !source.equals(target)
                && !(relation.isHierarchy() && ancestors(relation, target).contains(source));
    }

    void relate(Entity source, Relation relation, Entity target) {
        edges(relation).computeIfPresent(source, (_, old) -> old.equals(target) ? old : null);
        edges(relation).put(source, target);
    }

    List<Entity> sources(Relation relation, Entity target) {
        return edges(relation).entrySet().stream()
                .filter(edge -> edge.getValue().equals(target))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Fails unless the world holds just these entities, components and edges. */
    void assertMatches(World world) {
        Query everything = Query.all().includingDisabled();
        assertThat(world.stats().entities()).isEqualTo(entities.size());
        Map<Entity, Map<Class<?>, Object>> found = new HashMap<>();
        world.select(everything).forEach(entity -> found.put(entity, new HashMap<>()));
        for (Class<?> type : ModelTypes.COMPONENTS) {
            world.select(everything)
                    .forEach(
                            type,
                            (entity, value) ->
                                    Objects.requireNonNull(found.get(entity)).put(type, value));
        }
        assertThat(found.size()).isEqualTo(entities.size());
        entities.forEach((entity, expected) -> {
            same(entity, found.get(entity), expected);
            expected.forEach((type, value) -> same(entity, world.get(entity, type), value));
        });
        dead.forEach(entity -> same(entity, world.isAlive(entity), false));
        ModelTypes.RELATIONS.forEach(relation -> assertEdges(world, relation));
    }

    private void assertEdges(World world, Relation relation) {
        Edges actual = world.edges(relation);
        Set<Entity> targets = new HashSet<>(edges(relation).values());
        for (Entity entity : entities.keySet()) {
            same(entity, actual.target(entity).orElse(null), edges(relation).get(entity));
            same(entity, actual.sources(entity), targets.contains(entity) ? sources(relation, entity) : List.of());
        }
        for (Entity parent : relation.isHierarchy() ? targets : Set.<Entity>of()) {
            same(parent, world.hierarchy(relation).ancestors(parent), ancestors(relation, parent));
            same(
                    parent,
                    world.hierarchy(relation).descendants(parent),
                    descendants(relation, parent).toList());
        }
    }

    private List<Entity> ancestors(Relation hierarchy, Entity entity) {
        return Stream.iterate(entity, Objects::nonNull, edges(hierarchy)::get)
                .skip(1)
                .toList();
    }

    private Stream<Entity> descendants(Relation hierarchy, Entity parent) {
        return sources(hierarchy, parent).stream()
                .flatMap(child -> Stream.concat(Stream.of(child), descendants(hierarchy, child)));
    }

    private void expect(String hook, Entity entity, Object value) {
        if (hooked) {
            calls.merge(new Call(hook, entity, value), 1, Integer::sum);
        }
    }

    /** An AssertJ assertion per entity would take most of the test's time. */
    private static void same(Entity entity, @Nullable Object actual, @Nullable Object expected) {
        if (!Objects.equals(actual, expected)) {
            throw new AssertionError(entity + ": expected " + expected + " but found " + actual);
        }
    }
}
