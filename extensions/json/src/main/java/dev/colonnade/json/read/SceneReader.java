package dev.colonnade.json.read;

import dev.colonnade.core.Component;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Link;
import dev.colonnade.core.Migrations;
import dev.colonnade.core.Prefab;
import dev.colonnade.core.Relation;
import dev.colonnade.core.World;
import dev.colonnade.json.SceneError;
import dev.colonnade.json.form.Types;
import dev.colonnade.json.text.Node;
import dev.colonnade.json.text.Node.Kind;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Builds the prefab that a scene describes. It changes no world, so a fault leaves nothing to undo. */
public final class SceneReader {
    private static final List<String> SCENE_KEYS = List.of("versions", "entities");
    private static final List<String> ENTITY_KEYS =
            List.of("name", "prefab", "components", "without", "edges", "sources", "links", "children");

    private final Node document;
    private final Migrations.Rules rules;
    private final Map<String, Prefab> prefabs;
    private final Map<String, Relation> relations = new HashMap<>();
    private final Map<String, Link<?>> links = new HashMap<>();
    private final Types types;
    private final References references;
    private final ValueReader values;
    private final Connections connections = new Connections();

    public SceneReader(
            Node document,
            World world,
            Migrations.Rules rules,
            Map<String, Prefab> prefabs,
            Map<String, Entity> outsiders) {
        document.allowOnly(SCENE_KEYS);
        this.document = document;
        this.rules = rules;
        this.prefabs = prefabs;
        relations.put(Relation.PARENT.name(), Relation.PARENT);
        world.relations().forEach(relation -> relations.put(relation.name(), relation));
        world.linkTypes().forEach(link -> links.put(link.name(), link));
        types = new Types(world);
        references = new References(outsiders);
        values = new ValueReader(types, rules, references, document.membersOf("versions"));
    }

    /** Returns nothing for a scene without entities. */
    public Optional<Prefab> read() {
        List<Node> entities = document.get("entities").items();
        entities.forEach(references::collect);
        Optional<Prefab> scene = entities.stream().map(this::entity).reduce(Prefab::beside);
        connections.refuseCycles();
        return scene;
    }

    private Prefab entity(Node entity) {
        entity.allowOnly(ENTITY_KEYS);
        Prefab base = entity.find("prefab").map(this::prefab).orElseGet(Prefab::of);
        Prefab prefab =
                entity.find("name").map(name -> base.named(name.string())).orElse(base);
        prefab = withLinks(withEdges(withComponents(prefab, entity), entity), entity);
        for (Node child : entity.itemsOf("children")) {
            connections.addEdge(Relation.PARENT, child, entity, child);
            prefab = prefab.child(entity(child));
        }
        return prefab;
    }

    private Prefab prefab(Node name) {
        Prefab prefab = prefabs.get(name.string());
        if (prefab == null) {
            throw name.unknown("prefab", name.string(), prefabs.keySet(), "Pass one to withPrefab.");
        }
        return prefab;
    }

    private Prefab withComponents(Prefab prefab, Node entity) {
        Map<Class<?>, Node> mentions = new HashMap<>();
        Map<Class<?>, Object> components = new LinkedHashMap<>();
        for (Node value : entity.membersOf("components")) {
            values.typeOf(value.key(), value)
                    .ifPresent(type -> components.put(mention(type, value, mentions), values.read(value, type)));
        }
        Class<?>[] lacking = entity.itemsOf("without").stream()
                .flatMap(name -> values.typeOf(name.string(), name).map(type -> mention(type, name, mentions)).stream())
                .toArray(Class<?>[]::new);
        Prefab complete = prefab.with(components.values().toArray());
        return lacking.length == 0 ? complete : complete.without(lacking);
    }

    private static Class<?> mention(Component<?> type, Node written, Map<Class<?>, Node> mentions) {
        Node earlier = mentions.put(type.type(), written);
        if (earlier != null) {
            throw written.fault(
                    SceneError.BAD_SCENE,
                    "Line " + earlier.line() + " also stands for " + type.name() + ".",
                    "Keep one.");
        }
        return type.type();
    }

    private Prefab withEdges(Prefab plain, Node entity) {
        Prefab prefab = plain;
        for (Node target : entity.membersOf("edges")) {
            Relation relation = find("relation", rules.relation(target.key()), relations, target)
                    .orElse(null);
            if (relation != null) {
                connections.addEdge(relation, entity, references.identity(target), target);
                prefab = prefab.relate(relation, references.handle(target));
            }
        }
        for (Node sources : entity.membersOf("sources")) {
            Relation relation = find("relation", rules.relation(sources.key()), relations, sources)
                    .orElse(null);
            if (relation == null) {
                continue;
            }
            for (Node source : sources.items()) {
                if (!(references.identity(source) instanceof Node member)) {
                    throw source.unexpected("the name of an entity in this scene");
                }
                connections.addEdge(relation, member, entity, source);
                prefab = prefab.relateFrom(relation, references.handle(source));
            }
        }
        return prefab;
    }

    private Prefab withLinks(Prefab plain, Node entity) {
        Prefab prefab = plain;
        for (Node targets : entity.membersOf("links")) {
            Link<?> link =
                    find("link", rules.link(targets.key()), links, targets).orElse(null);
            if (link == null) {
                continue;
            }
            for (Node written : targets.items()) {
                prefab = withLink(prefab, entity, link, written);
            }
        }
        return prefab;
    }

    /** A link is its target's name, or an object with that under {@code "to"} and its record under the type's name. */
    @SuppressWarnings("unchecked") // A link without a type is a Link<Void>.
    private <T> Prefab withLink(Prefab prefab, Node entity, Link<T> link, Node written) {
        Node target = written.is(Kind.OBJECT) ? written.get("to") : written;
        connections.addLink(link, entity, references.identity(target), written);
        T record = null;
        for (Node value : written.is(Kind.OBJECT) ? written.members() : List.<Node>of()) {
            Component<?> type = value.key().equals("to")
                    ? null
                    : values.typeOf(value.key(), value).orElse(null);
            if (type != null) {
                if (record != null || !link.type().equals(Optional.of(type.type()))) {
                    throw value.fault(
                            SceneError.BAD_VALUE, link + " has no place for this " + type.name() + ".", "Remove it.");
                }
                record = link.type().orElseThrow().cast(values.read(value, type));
            }
        }
        if (record != null) {
            return prefab.link(link, references.handle(target), record);
        }
        if (link.type().isPresent()) {
            throw written.unexpected(
                    "{\"to\": ..., \"" + types.of(link.type().get()).name() + "\": ...}");
        }
        return prefab.link((Link<Void>) link, references.handle(target));
    }

    /** Returns the world's relation or link of a present name, or nothing if it is dropped. */
    private <T> Optional<T> find(String what, Optional<String> name, Map<String, T> known, Node written) {
        if (name.isPresent() && !known.containsKey(name.get()) && !rules.dropsUnknown()) {
            throw written.unknown(
                    what,
                    name.get(),
                    known.keySet(),
                    "Pass it to world.define first, or give migrations that rename or drop it.");
        }
        return name.flatMap(present -> Optional.ofNullable(known.get(present)));
    }
}
