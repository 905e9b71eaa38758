package dev.colonnade.json.write;

import dev.colonnade.core.Component;
import dev.colonnade.core.Edges;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Link;
import dev.colonnade.core.Links;
import dev.colonnade.core.Relation;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import dev.colonnade.json.form.Types;
import dev.colonnade.json.text.Printer.Line;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Arranges entities as a scene. Nothing in it depends on handles, so equal worlds give equal texts. */
public final class Outline {
    /** Deeper descendants start again at the margin, with an edge to their parent. */
    private static final int MAX_NESTING = 16;

    /** One entity's object. */
    private static final class Entry {
        final Entity entity;
        final int position;
        final boolean isNested;
        final Map<String, Object> components = new TreeMap<>();
        final Set<String> without = new TreeSet<>();
        final Map<String, Object> edges = new TreeMap<>();
        final Map<String, Object> sources = new TreeMap<>();
        final Map<String, Object> links = new TreeMap<>();
        final List<Object> children = new ArrayList<>();
        final Map<String, Object> members = new LinkedHashMap<>();

        Entry(Entity entity, int position, boolean isNested) {
            this.entity = entity;
            this.position = position;
            this.isNested = isNested;
        }
    }

    private final World world;
    private final Names names;
    private final Types types;
    private final ValueWriter values;
    private final Map<String, Integer> versions = new TreeMap<>();
    private final List<Object> roots = new ArrayList<>();

    /** In the order of the text, which is that of the spawn. */
    private final Map<Entity, Entry> entries = new LinkedHashMap<>();

    public Outline(World world, List<Entity> entities, Names names) {
        this.world = world;
        this.names = names;
        this.types = new Types(world);
        this.values = new ValueWriter(names);
        Deque<Entity> waiting = new ArrayDeque<>();
        for (Entity entity : entities) {
            if (world.hierarchy().parent(entity).filter(names::isWritten).isEmpty()) {
                waiting.add(entity);
            }
            while (!waiting.isEmpty()) {
                roots.add(place(waiting.remove(), 0, waiting));
            }
        }
    }

    public Map<String, Object> document() {
        entries.values().forEach(this::addComponents);
        world.relations().forEach(this::addEdges);
        world.linkTypes().forEach(this::addLinks);
        if (!values.coded.isEmpty()) {
            // A snapshot searches such values, and refuses a handle that their codec does not rewrite.
            Snapshot.of(world, List.copyOf(values.coded));
        }
        entries.values().forEach(this::complete);
        Map<String, Object> document = new LinkedHashMap<>();
        if (!versions.isEmpty()) {
            document.put("versions", versions);
        }
        document.put("entities", roots);
        return document;
    }

    private Object place(Entity entity, int depth, Deque<Entity> waiting) {
        Entry entry = new Entry(entity, entries.size(), depth > 0);
        entries.put(entity, entry);
        for (Entity child : world.hierarchy().children(entity)) {
            if (names.isWritten(child)) {
                if (depth < MAX_NESTING) {
                    entry.children.add(place(child, depth + 1, waiting));
                } else {
                    waiting.add(child);
                }
            }
        }
        return entry.members;
    }

    private void addComponents(Entry entry) {
        List<Component<?>> gained = new ArrayList<>(world.componentsOf(entry.entity));
        gained.removeIf(Component::isTransient);
        Set<Class<?>> settled = new HashSet<>();
        for (Component<?> type : gained) {
            settled.add(type.type());
            entry.components.put(type.name(), line(world.get(entry.entity, type.type()), type, entry));
        }
        // A load would add what these require. It may, where that is transient.
        for (int i = 0; i < gained.size(); i++) {
            for (Object value : gained.get(i).required()) {
                Component<?> required =
                        types.of(value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass());
                if (settled.add(required.type())) {
                    if (required.isTransient()) {
                        gained.add(required);
                    } else {
                        entry.without.add(required.name());
                    }
                }
            }
        }
    }

    /** Edges are made in the order of their sources. Where theirs is another, the target lists them. */
    private void addEdges(Relation relation) {
        Edges edges = world.edges(relation);
        String through = "the edge '" + relation.name() + "'";
        Map<Entity, Boolean> isInOrder = new HashMap<>();
        for (Entry source : entries.values()) {
            Entity target = source.isNested && relation.equals(Relation.PARENT)
                    ? null
                    : edges.target(source.entity).orElse(null);
            if (target != null && isInOrder.computeIfAbsent(target, _ -> !listSources(relation, target))) {
                names.pointAt(target, source.entity, through)
                        .ifPresent(name -> source.edges.put(relation.name(), name));
            }
        }
    }

    /** Has a written target list its sources if they are out of order, and returns whether it does. */
    private boolean listSources(Relation relation, Entity target) {
        Entry entry = entries.get(target);
        if (entry == null) {
            return false;
        }
        List<Entity> sources = world.edges(relation).sources(target).stream()
                .filter(names::isWritten)
                .toList();
        if (IntStream.range(1, sources.size())
                .allMatch(i -> positionOf(sources.get(i - 1)) < positionOf(sources.get(i)))) {
            return false;
        }
        entry.sources.put(
                relation.name(),
                sources.stream()
                        .map(listed -> names.pointAt(listed, entry.entity, relation.name())
                                .orElseThrow())
                        .toList());
        return true;
    }

    private <T> void addLinks(Link<T> link) {
        Component<?> type = link.type().map(types::of).orElse(null);
        if (type != null && type.isTransient()) {
            return;
        }
        Links<T> links = world.links(link);
        String through = "the link '" + link.name() + "'";
        for (Entry source : entries.values()) {
            List<Object> written = new ArrayList<>();
            links.targets(source.entity).stream()
                    .filter(target -> link.isDirected() || positionOf(target) > source.position)
                    .sorted(Comparator.comparingInt(this::positionOf))
                    .forEach(target -> names.pointAt(target, source.entity, through)
                            .ifPresent(name -> {
                                if (type == null) {
                                    written.add(name);
                                } else {
                                    Map<String, Object> members = new LinkedHashMap<>(Map.of("to", name));
                                    members.put(
                                            type.name(),
                                            line(
                                                    links.find(source.entity, target)
                                                            .orElseThrow(),
                                                    type,
                                                    source));
                                    written.add(new Line(members));
                                }
                            }));
            if (!written.isEmpty()) {
                source.links.put(link.name(), written);
            }
        }
    }

    private Line line(Object value, Component<?> type, Entry owner) {
        if (type.version() != 1) {
            versions.put(type.name(), type.version());
        }
        return new Line(Objects.requireNonNull(values.write(value, types.formOf(type), owner.entity, type.name())));
    }

    private void complete(Entry entry) {
        Map<String, Object> members = entry.members;
        names.settle(entry.entity).ifPresent(name -> members.put("name", name));
        members.put("components", entry.components);
        members.put("without", List.copyOf(entry.without));
        members.put("edges", entry.edges);
        members.put("sources", entry.sources);
        members.put("links", entry.links);
        members.put("children", entry.children);
        members.values().removeIf(value -> value.equals(Map.of()) || value.equals(List.of()));
    }

    /** An entity that is not written comes after all that are. */
    private int positionOf(Entity entity) {
        Entry entry = entries.get(entity);
        return entry == null ? Integer.MAX_VALUE : entry.position;
    }
}
