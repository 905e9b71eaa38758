package dev.colonnade.core.prefab;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Link;
import dev.colonnade.core.Prefab;
import dev.colonnade.core.Relation;
import dev.colonnade.core.type.Layout;
import dev.colonnade.core.type.PackedValues;
import dev.colonnade.core.type.Shapes;
import dev.colonnade.memory.Varargs;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A prefab, as a tree. */
public final class PrefabSpec implements Prefab {
    /** A prefab inside another. Parts are linked backwards, so that adding one takes constant time. */
    static final class Part {
        final @Nullable Part earlier;
        final @Nullable Relation hierarchy;
        final PrefabSpec prefab;

        Part(@Nullable Part earlier, @Nullable Relation hierarchy, PrefabSpec prefab) {
            this.earlier = earlier;
            this.hierarchy = hierarchy;
            this.prefab = prefab;
        }
    }

    /** One of the root's links. They too are linked backwards. */
    static final class RootLink {
        final @Nullable RootLink earlier;
        final Link<?> link;
        final Entity target;
        final @Nullable Object value;

        RootLink(@Nullable RootLink earlier, Link<?> link, Entity target, @Nullable Object value) {
            this.earlier = earlier;
            this.link = link;
            this.target = Objects.requireNonNull(target, "target");
            this.value = value;
        }
    }

    /** A member whose edge points at the root. They too are linked backwards. */
    static final class Source {
        final @Nullable Source earlier;
        final Relation relation;
        final Entity member;

        Source(@Nullable Source earlier, Relation relation, Entity member) {
            this.earlier = earlier;
            this.relation = Objects.requireNonNull(relation, "relation");
            this.member = Objects.requireNonNull(member, "member");
        }
    }

    private static final PrefabSpec EMPTY = new PrefabSpec(List.of(), Set.of(), List.of(), Map.of(), null, null, null);

    final List<Object> components;

    /** The types that no requirement adds. */
    final Set<Class<?>> excluded;

    final List<String> names;
    final Map<Relation, Entity> edges;
    final @Nullable Part lastPart;
    final @Nullable RootLink lastLink;
    final @Nullable Source lastSource;

    /** Threads may race to make it, and then each has one that is as good. */
    private @Nullable Template template;

    private PrefabSpec(
            List<Object> components,
            Set<Class<?>> excluded,
            List<String> names,
            Map<Relation, Entity> edges,
            @Nullable Part lastPart,
            @Nullable RootLink lastLink,
            @Nullable Source lastSource) {
        this.components = components;
        this.excluded = excluded;
        this.names = names;
        this.edges = edges;
        this.lastPart = lastPart;
        this.lastLink = lastLink;
        this.lastSource = lastSource;
    }

    public static Prefab of(Object... components) {
        return EMPTY.with(components);
    }

    public static Entity ref(String name) {
        return Entity.fromLong(Members.standIn(Objects.requireNonNull(name, "name")));
    }

    /** Returns a prefab's flat form, or throws if its edges do not fit together. */
    public static Template templateOf(Prefab prefab) {
        PrefabSpec spec = (PrefabSpec) Objects.requireNonNull(prefab, "prefab");
        Template known = spec.template;
        if (known == null) {
            known = new Members(spec).flatten();
            spec.template = known;
        }
        return known;
    }

    @Override
    public Prefab with(Object... more) {
        Map<Class<?>, Object> byType = byType();
        for (Object value : Varargs.copy(more, "components")) {
            PackedValues packed = PackedValues.of(value);
            for (int at = 0; at < packed.size(); at += packed.layoutAt(at).words()) {
                Layout layout = packed.layoutAt(at);
                byType.put(layout.type(), layout.codec().unpack(packed, at));
            }
        }
        return new PrefabSpec(List.copyOf(byType.values()), excluded, names, edges, lastPart, lastLink, lastSource);
    }

    @Override
    public Prefab without(Class<?>... types) {
        Map<Class<?>, Object> byType = byType();
        Set<Class<?>> more = new HashSet<>(excluded);
        for (Class<?> type : Varargs.copy(types, "types")) {
            for (Layout layout : Shapes.of(type).layouts()) {
                byType.remove(layout.type());
                more.add(layout.type());
            }
        }
        return new PrefabSpec(List.copyOf(byType.values()), more, names, edges, lastPart, lastLink, lastSource);
    }

    @Override
    public Prefab named(String name) {
        if (names.contains(Objects.requireNonNull(name, "name"))) {
            return this;
        }
        List<String> more = new ArrayList<>(names);
        more.add(name);
        return new PrefabSpec(components, excluded, more, edges, lastPart, lastLink, lastSource);
    }

    @Override
    public Prefab child(Prefab child) {
        return child(Relation.PARENT, child);
    }

    @Override
    public Prefab child(Relation hierarchy, Prefab child) {
        if (!hierarchy.isHierarchy()) {
            throw CoreError.INVALID_ARGUMENT.because(
                    "'" + hierarchy.name() + "' is a general relation, which has no children.",
                    "Add the prefab with beside, and point its edge with relate.");
        }
        return withParts(new Part(lastPart, hierarchy, (PrefabSpec) Objects.requireNonNull(child, "child")));
    }

    @Override
    public Prefab beside(Prefab other) {
        return withParts(new Part(lastPart, null, (PrefabSpec) Objects.requireNonNull(other, "other")));
    }

    @Override
    public Prefab relate(Relation relation, Entity target) {
        Map<Relation, Entity> more = new LinkedHashMap<>(edges);
        more.put(Objects.requireNonNull(relation, "relation"), Objects.requireNonNull(target, "target"));
        return new PrefabSpec(components, excluded, names, more, lastPart, lastLink, lastSource);
    }

    @Override
    public Prefab relateFrom(Relation relation, Entity member) {
        return new PrefabSpec(
                components, excluded, names, edges, lastPart, lastLink, new Source(lastSource, relation, member));
    }

    @Override
    public Prefab link(Link<Void> link, Entity target) {
        return withLink(link, target, null);
    }

    @Override
    public <T> Prefab link(Link<T> link, Entity target, T value) {
        return withLink(link, target, Objects.requireNonNull(value, "value"));
    }

    @Override
    public Prefab withMember(String name, UnaryOperator<Prefab> variant) {
        return new Members(this).replace(name, variant);
    }

    @Override
    public String toString() {
        return "Prefab" + (names.isEmpty() ? "" : " '" + names.getLast() + "' ") + components;
    }

    /** Returns this prefab with another in the place of one of its parts. */
    PrefabSpec replacing(Part old, PrefabSpec replacement) {
        List<Part> later = new ArrayList<>();
        for (Part part = lastPart; part != null && part != old; part = part.earlier) {
            later.add(part);
        }
        Part last = new Part(old.earlier, old.hierarchy, replacement);
        for (Part part : later.reversed()) {
            last = new Part(last, part.hierarchy, part.prefab);
        }
        return withParts(last);
    }

    private Prefab withLink(Link<?> link, Entity target, @Nullable Object value) {
        if (value == null
                ? link.type().isPresent()
                : link.type().filter(type -> type.isInstance(value)).isEmpty()) {
            throw CoreError.INVALID_ARGUMENT.because(
                    link + " cannot carry " + (value == null ? "nothing" : value) + ".",
                    "Give a record just if the link has a type, and of that type.");
        }
        return new PrefabSpec(
                components, excluded, names, edges, lastPart, new RootLink(lastLink, link, target, value), lastSource);
    }

    private PrefabSpec withParts(Part last) {
        return new PrefabSpec(components, excluded, names, edges, last, lastLink, lastSource);
    }

    private Map<Class<?>, Object> byType() {
        Map<Class<?>, Object> byType = new LinkedHashMap<>();
        components.forEach(component -> byType.put(Shapes.classOf(component), component));
        return byType;
    }
}
