package dev.colonnade.core.prefab;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Prefab;
import dev.colonnade.core.Relation;
import dev.colonnade.core.prefab.PrefabSpec.Part;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;

/** A prefab's members, numbered depth-first, and the meaning of their names. */
public final class Members implements Template.Scope {
    /** No slot has this bit, so a handle with it is never alive. */
    private static final long STAND_IN = 1L << 31;

    private static final int AMBIGUOUS = -2;
    private static final int NAMES_SHOWN = 20;

    private record Member(Part part, int holder) {}

    private final List<Member> members = new ArrayList<>();

    /** For each member, the number after the last of those inside it. */
    private final int[] ends;

    /** The members that each stand-in may mean, in ascending order. */
    private final Map<Long, List<Integer>> bearers = new HashMap<>();

    Members(PrefabSpec root) {
        Deque<Member> waiting = new ArrayDeque<>(List.of(new Member(new Part(null, null, root), Template.OUTSIDE)));
        while (!waiting.isEmpty()) {
            int number = members.size();
            members.add(waiting.pop());
            for (String name : prefab(number).names) {
                bearers.computeIfAbsent(standIn(name), _ -> new ArrayList<>()).add(number);
            }
            for (Part part = prefab(number).lastPart; part != null; part = part.earlier) {
                waiting.push(new Member(part, number));
            }
        }
        ends = new int[members.size()];
        for (int member = ends.length - 1; member >= 0; member--) {
            ends[member] = Math.max(ends[member], member + 1);
            if (member > 0) {
                ends[holder(member)] = Math.max(ends[holder(member)], ends[member]);
            }
        }
    }

    /** Returns the handles of those of a spawned prefab's members whose names are not ambiguous. */
    public static Map<String, Entity> byName(Template template, long[] handles) {
        Members all = (Members) template.scope;
        Map<String, Entity> named = new LinkedHashMap<>();
        for (int member = 0; member < handles.length; member++) {
            for (String name : all.prefab(member).names) {
                if (all.find(standIn(name), 0) == member) {
                    named.put(name, Entity.fromLong(handles[member]));
                }
            }
        }
        return Collections.unmodifiableMap(named);
    }

    public static boolean isStandIn(long handle) {
        return (handle & STAND_IN) != 0;
    }

    /** Hashes a name, by FNV-1a, so that no table has to keep the names of all the prefabs that there ever were. */
    static long standIn(String name) {
        long hash = 0xCBF2_9CE4_8422_2325L;
        for (int i = 0; i < name.length(); i++) {
            hash = (hash ^ name.charAt(i)) * 0x100_0000_01B3L;
        }
        return hash | STAND_IN;
    }

    @Override
    public int memberOf(long handle, int user, String place) {
        if (!isStandIn(handle)) {
            return Template.OUTSIDE;
        }
        int member = find(handle, user);
        if (member == AMBIGUOUS) {
            String name = prefab(Objects.requireNonNull(bearers.get(handle)).getFirst()).names.stream()
                    .filter(each -> standIn(each) == handle)
                    .findFirst()
                    .orElseThrow();
            throw CoreError.INVALID_ARGUMENT.because(
                    "In " + prefab(user) + ", " + place + " refers to '" + name + "', the name of several members.",
                    "Give the one that is meant a name of its own.");
        }
        if (member == Template.OUTSIDE) {
            List<String> names = members.stream()
                    .flatMap(each -> each.part().prefab.names.stream())
                    .distinct()
                    .limit(NAMES_SHOWN)
                    .toList();
            throw CoreError.INVALID_ARGUMENT.because(
                    "In " + prefab(user) + ", " + place + " refers to a name that no member has. Their names include "
                            + names + ".",
                    "Correct the name, or give it to a member with named(...).");
        }
        return member;
    }

    @Override
    public Set<Class<?>> excludedFrom(int member) {
        return prefab(member).excluded;
    }

    Template flatten() {
        List<List<Object>> components = new ArrayList<>();
        List<Template.Edge> edges = new ArrayList<>();
        Map<Relation, int[]> parents = new LinkedHashMap<>();
        for (int member = 0; member < members.size(); member++) {
            components.add(prefab(member).components);
            Relation hierarchy = members.get(member).part().hierarchy;
            if (hierarchy != null) {
                edges.add(new Template.Edge(hierarchy, member, holder(member), 0));
            }
            for (Map.Entry<Relation, Entity> edge : prefab(member).edges.entrySet()) {
                Relation relation = edge.getKey();
                long handle = edge.getValue().toLong();
                int target = memberOf(handle, member, "the edge '" + relation.name() + "'");
                edges.add(new Template.Edge(relation, member, target, handle));
            }
        }
        edges.addAll(sources());
        Map<Relation, BitSet> related = new HashMap<>();
        for (Template.Edge edge : edges) {
            Relation relation = edge.relation();
            BitSet sources = related.computeIfAbsent(relation, _ -> new BitSet());
            if (edge.target() == edge.source()) {
                throw invalidEdge(edge.source(), relation.name(), "points at itself");
            }
            if (sources.get(edge.source())) {
                throw invalidEdge(
                        edge.source(), relation.name(), relation.isHierarchy() ? "has two parents" : "has two targets");
            }
            sources.set(edge.source());
            if (relation.isHierarchy()) {
                parents.computeIfAbsent(relation, _ -> noMembers())[edge.source()] = edge.target();
            }
        }
        parents.forEach(this::refuseCycles);
        return new Template(components, edges, links(), this, true);
    }

    Prefab replace(String name, UnaryOperator<Prefab> variant) {
        int member = memberOf(standIn(Objects.requireNonNull(name, "name")), 0, "withMember(\"" + name + "\")");
        PrefabSpec changed = (PrefabSpec) Objects.requireNonNull(variant.apply(prefab(member)), "variant");
        for (; member > 0; member = holder(member)) {
            changed = prefab(holder(member)).replacing(members.get(member).part(), changed);
        }
        return changed;
    }

    private List<Template.Edge> sources() {
        List<Template.Edge> backwards = new ArrayList<>();
        for (int member = members.size() - 1; member >= 0; member--) {
            for (PrefabSpec.Source each = prefab(member).lastSource; each != null; each = each.earlier) {
                int source = memberOf(each.member.toLong(), member, "a source in '" + each.relation.name() + "'");
                if (source == Template.OUTSIDE) {
                    throw invalidEdge(member, each.relation.name(), "has a source that is no member");
                }
                backwards.add(new Template.Edge(each.relation, source, member, 0));
            }
        }
        return backwards.reversed();
    }

    private List<Template.Linkage> links() {
        List<Template.Linkage> backwards = new ArrayList<>();
        for (int member = members.size() - 1; member >= 0; member--) {
            for (PrefabSpec.RootLink each = prefab(member).lastLink; each != null; each = each.earlier) {
                long handle = each.target.toLong();
                int target = memberOf(handle, member, "the link '" + each.link.name() + "'");
                if (target == member) {
                    throw invalidEdge(member, each.link.name(), "links to itself");
                }
                backwards.add(new Template.Linkage(each.link, member, target, handle, each.value));
            }
        }
        return backwards.reversed();
    }

    /** Looks in ever larger prefabs around a member. A prefab's own name hides those of the members inside it. */
    private int find(long standIn, int user) {
        List<Integer> candidates = bearers.getOrDefault(standIn, List.of());
        if (candidates.size() <= 1) {
            return candidates.isEmpty() ? Template.OUTSIDE : candidates.getFirst();
        }
        for (int around = user; ; around = holder(around)) {
            int found = Collections.binarySearch(candidates, around);
            if (found >= 0) {
                return around;
            }
            int first = ~found;
            if (first < candidates.size() && candidates.get(first) < ends[around]) {
                boolean alone = first + 1 == candidates.size() || candidates.get(first + 1) >= ends[around];
                return alone ? candidates.get(first) : AMBIGUOUS;
            }
        }
    }

    private void refuseCycles(Relation hierarchy, int[] parents) {
        int[] reachedFrom = noMembers();
        for (int start = 0; start < parents.length; start++) {
            int member = start;
            for (; member != Template.OUTSIDE && reachedFrom[member] == Template.OUTSIDE; member = parents[member]) {
                reachedFrom[member] = start;
            }
            if (member != Template.OUTSIDE && reachedFrom[member] == start) {
                throw invalidEdge(member, hierarchy.name(), "is its own ancestor");
            }
        }
    }

    private RuntimeException invalidEdge(int member, String kind, String fault) {
        return CoreError.INVALID_EDGE.because(
                "In '" + kind + "', " + prefab(member) + " " + fault + ".", "Correct the prefab's edges.");
    }

    private int[] noMembers() {
        int[] none = new int[members.size()];
        Arrays.fill(none, Template.OUTSIDE);
        return none;
    }

    private PrefabSpec prefab(int member) {
        return members.get(member).part().prefab;
    }

    private int holder(int member) {
        return members.get(member).holder();
    }
}
