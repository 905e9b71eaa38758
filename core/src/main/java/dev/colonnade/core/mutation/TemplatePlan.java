package dev.colonnade.core.mutation;

import dev.colonnade.core.Entity;
import dev.colonnade.core.prefab.Members;
import dev.colonnade.core.prefab.ReferenceCopier;
import dev.colonnade.core.prefab.Template;
import dev.colonnade.core.relation.EdgeTable;
import dev.colonnade.core.relation.LinkTable;
import dev.colonnade.core.relation.Relations;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.Layout;
import dev.colonnade.core.type.Leaf;
import dev.colonnade.core.type.LeafKind;
import dev.colonnade.core.type.PackedValues;
import dev.colonnade.core.type.Shape;
import dev.colonnade.core.type.Shapes;
import dev.colonnade.memory.Bits;
import dev.colonnade.memory.IntList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntToLongFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** All that is the same each time one world spawns a template with one sequence of overriding types. */
final class TemplatePlan {
    /** One member's types, and where its values are. */
    static final class Row {
        final WritePlan plan;
        final int start;

        /** The entity fields that hold members: pairs of a position and a member. */
        final int[] handles;

        /** The numbers of its {@link #references}, from and to. */
        final int firstReference;

        final int referencesEnd;

        /** The number of members in its archetype if it is the first of them, and otherwise 0. */
        int sharers;

        private Row(WritePlan plan, int start, int[] handles, int firstReference, int referencesEnd) {
            this.plan = plan;
            this.start = start;
            this.handles = handles;
            this.firstReference = firstReference;
            this.referencesEnd = referencesEnd;
        }
    }

    /** A reference field of which each instance needs its own copy. */
    record Reference(
            int member,
            ComponentType type,
            int leaf,
            int at,
            @Nullable Object value) {}

    record Edge(EdgeTable table, int source, int target, long handle) {}

    record Checked(ComponentType type, Object value) {}

    /** An entity field among the overrides, which may hold a stand-in. */
    record OverridingField(int at, String name) {}

    final WritePlan overrides;
    final Row[] rows;
    final Edge[] edges;
    final TemplateLinks[] links;

    /** The members' values, after room for the overrides. Each instance is put together here just before it is stored. */
    final PackedValues values = new PackedValues(0);

    final List<Reference> references = new ArrayList<>();
    final List<Checked> checked = new ArrayList<>();
    final List<OverridingField> overridingFields = new ArrayList<>();

    /** How many members have each sparse type. */
    final Map<ComponentType, Integer> sparseCounts = new LinkedHashMap<>();

    /** The template's plan for other overriding types. */
    final @Nullable TemplatePlan other;

    private final Storage storage;
    private final ReferenceCopier copier;

    TemplatePlan(
            Template template,
            WritePlan overrides,
            @Nullable TemplatePlan other,
            WritePlan noTypes,
            Storage storage,
            Relations relations,
            ReferenceCopier copier) {
        this.overrides = overrides;
        this.other = other;
        this.storage = storage;
        this.copier = copier;
        rows = new Row[template.members.size()];
        Map<Bits, Row> firsts = new HashMap<>();
        for (int member = 0; member < rows.length; member++) {
            Row row = pack(template, member, member == 0 ? overrides.layouts() : List.of(), noTypes);
            rows[member] = row;
            row.plan.prepare();
            firsts.computeIfAbsent(row.plan.addition.types(), _ -> row).sharers++;
            for (ComponentType type : row.plan.types) {
                if (type.sparse) {
                    sparseCounts.merge(type, 1, Integer::sum);
                }
            }
        }
        edges = new Edge[template.edges.size()];
        for (int i = 0; i < edges.length; i++) {
            Template.Edge edge = template.edges.get(i);
            edges[i] = new Edge(relations.of(edge.relation()), edge.source(), edge.target(), edge.handle());
        }
        Map<LinkTable, TemplateLinks> kinds = new LinkedHashMap<>();
        for (Template.Linkage link : template.links) {
            TemplateLinks kind = kinds.computeIfAbsent(relations.of(link.link()), TemplateLinks::new);
            kind.links.add(link);
            if (link.value() != null) {
                pack(template, link.source(), link.value(), kind.records, kind.memberFields);
            }
        }
        links = kinds.values().toArray(new TemplateLinks[0]);
    }

    /** Returns the member that an overriding field stands for, or {@link Template#OUTSIDE}. */
    static int memberIn(Template template, OverridingField field, PackedValues overriding, int at) {
        long handle = PackedValues.getLong(overriding.words, at + field.at());
        return Members.isStandIn(handle) ? template.scope.memberOf(handle, 0, field.name()) : Template.OUTSIDE;
    }

    /** Copies a reference for the instance whose member {@code m} is {@code handles[m * count + instance]}. */
    @Nullable
    Object copy(Template template, Reference reference, long[] handles, int count, int instance) {
        return copy(template, reference, member -> handles[member * count + instance]);
    }

    private @Nullable Object copy(Template template, Reference reference, IntToLongFunction handles) {
        String place = nameOf(reference.type(), reference.leaf());
        UnaryOperator<Entity> replacement = entity -> {
            int member = template.scope.memberOf(entity.toLong(), reference.member(), place);
            return Entity.fromLong(member == Template.OUTSIDE ? entity.toLong() : handles.applyAsLong(member));
        };
        return copier.copy(reference.type(), reference.leaf(), reference.value(), replacement);
    }

    private Row pack(Template template, int member, List<Layout> overriding, WritePlan noTypes) {
        int start = values.size();
        int firstReference = references.size();
        List<Layout> layouts = new ArrayList<>(overriding);
        for (Layout layout : overriding) {
            int at = values.push(layout);
            for (int leaf = 0; leaf < layout.leaves().size(); leaf++) {
                if (layout.leaves().get(leaf).kind() == LeafKind.ENTITY) {
                    overridingFields.add(new OverridingField(
                            at + wordOf(layout, leaf), nameOf(storage.types.component(layout), leaf)));
                }
            }
        }
        List<Object> components = new ArrayList<>();
        for (Object component : template.members.get(member)) {
            Layout layout = Shapes.layout(Shapes.classOf(component));
            if (!overriding.contains(layout)) {
                layouts.add(layout);
                components.add(component);
            }
        }
        Set<Class<?>> excluded = template.scope.excludedFrom(member);
        for (Object required : Requirements.lacking(
                storage.types,
                template.isPrefab ? layouts : overriding,
                layout -> layouts.contains(layout) || excluded.contains(layout.type()))) {
            layouts.add(Shapes.layout(Shapes.classOf(required)));
            components.add(required);
        }
        IntList handles = new IntList();
        components.forEach(component -> pack(template, member, component, values, handles));
        WritePlan plan = noTypes;
        for (Layout layout : layouts) {
            plan = plan.then((Shape) layout);
        }
        return new Row(plan, start, handles.toArray(), firstReference, references.size());
    }

    @SuppressWarnings("ReferenceEquality") // What can be shared is its own copy.
    private void pack(Template template, int member, Object component, PackedValues into, IntList handles) {
        ComponentType type = storage.types.component(Shapes.classOf(component));
        int start = into.size();
        type.layout.codec().pack(into, type.layout, component);
        if (type.validated) {
            checked.add(new Checked(type, component));
        }
        for (int leaf = 0; leaf < type.leafCount; leaf++) {
            int at = start + wordOf(type.layout, leaf);
            Leaf field = type.layout.leaves().get(leaf);
            if (field.kind() == LeafKind.ENTITY) {
                int meant = template.scope.memberOf(PackedValues.getLong(into.words, at), member, nameOf(type, leaf));
                if (meant != Template.OUTSIDE) {
                    handles.add(at);
                    handles.add(meant);
                }
            } else if (field.kind() == LeafKind.REFERENCE) {
                Reference reference = new Reference(member, type, leaf, at, into.references[at]);
                if (copy(template, reference, _ -> Entity.NONE.toLong()) != reference.value()) {
                    references.add(reference);
                }
            }
        }
    }

    private static int wordOf(Layout layout, int leaf) {
        int word = 0;
        for (Leaf earlier : layout.leaves().subList(0, leaf)) {
            word += earlier.kind().width() == Long.BYTES ? 2 : 1;
        }
        return word;
    }

    private static String nameOf(ComponentType type, int leaf) {
        return type.name() + "." + type.layout.leaves().get(leaf).path();
    }
}
