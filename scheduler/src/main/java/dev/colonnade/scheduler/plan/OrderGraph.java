package dev.colonnade.scheduler.plan;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.scheduler.SchedulerError;
import dev.colonnade.scheduler.system.Definition;
import dev.colonnade.scheduler.system.Placement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Sorts systems by {@code before} and {@code after}. Each name has a start and an end, with its systems between them,
 * so that ordering two groups takes one edge and not one for each pair of their systems.
 */
final class OrderGraph {
    private static final int UNRANKED = Integer.MAX_VALUE;

    /** A system, or one end of a name. */
    private static final class Node {
        final String name;
        final @Nullable Definition system;

        /** A system's place by phase, priority and registration. */
        final int place;

        final List<Node> earlier = new ArrayList<>();
        final List<Node> later = new ArrayList<>();

        /** The earlier nodes that move forward for this one. It waits for the others, which it asked to follow. */
        final List<Node> pulled = new ArrayList<>();

        /** The first place among this node's and those of the systems that it must come before. */
        int rank = UNRANKED;

        int sortedEarlier;

        /** Of this system and those that must precede it, one in the latest phase. */
        @Nullable
        Definition latest;

        Node(String name, @Nullable Definition system, int place) {
            this.name = name;
            this.system = system;
            this.place = place;
        }

        boolean isWaiting() {
            return sortedEarlier < earlier.size();
        }
    }

    private record Span(Node start, Node end) {}

    private final List<Node> systems = new ArrayList<>();
    private final List<Node> nodes = new ArrayList<>();
    private final Map<String, Span> spans = new HashMap<>();

    /** Takes the systems by phase, priority and registration. */
    OrderGraph(List<Definition> definitions, Collection<Placement> groups) {
        for (Definition definition : definitions) {
            Node node = new Node(definition.name, definition, systems.size());
            systems.add(node);
            nodes.add(node);
            constrain(new Span(node, node), definition.placement);
        }
        // A system may have a group's name, and does not share its settings.
        Map<String, Span> configured = new HashMap<>();
        for (Placement group : groups) {
            constrain(configured.computeIfAbsent(group.name, this::newSpan), group);
        }
        configured.forEach((name, span) -> enclose(spans.get(name), span));
        for (Node node : systems) {
            Span alone = new Span(node, node);
            enclose(spans.get(node.name), alone);
            for (String group : Objects.requireNonNull(node.system).groups) {
                enclose(configured.getOrDefault(group, spans.get(group)), alone);
            }
        }
    }

    /** Returns the systems in running order, or throws if there is none. */
    List<Definition> sort() {
        rank();
        // The end of a name takes no time, so it goes as soon as it can.
        Queue<Node> ready =
                new PriorityQueue<>(Comparator.<Node>comparingInt(node -> node.system == null ? -1 : node.rank)
                        .thenComparingInt(node -> node.place));
        nodes.stream().filter(node -> !node.isWaiting()).forEach(ready::add);
        List<Definition> sorted = new ArrayList<>();
        for (Node node; (node = ready.poll()) != null; ) {
            if (node.system != null) {
                checkPhase(node.latest, node.system);
                node.latest = node.system;
                sorted.add(node.system);
            }
            for (Node next : node.later) {
                if (next.latest == null || (node.latest != null && isLater(node.latest, next.latest))) {
                    next.latest = node.latest;
                }
                next.sortedEarlier++;
                if (!next.isWaiting()) {
                    ready.add(next);
                }
            }
        }
        for (Node node : nodes) {
            if (node.isWaiting()) {
                throw cycle(node);
            }
        }
        return sorted;
    }

    private void constrain(Span subject, Placement placement) {
        for (String name : placement.before) {
            link(subject.end(), spans.computeIfAbsent(name, this::newSpan).start(), true);
        }
        for (String name : placement.after) {
            link(spans.computeIfAbsent(name, this::newSpan).end(), subject.start(), false);
        }
    }

    private Span newSpan(String name) {
        Span span = new Span(new Node(name, null, -1), new Node(name, null, -1));
        nodes.add(span.start());
        nodes.add(span.end());
        link(span.start(), span.end(), true);
        return span;
    }

    private static void enclose(@Nullable Span outer, Span inner) {
        if (outer != null) {
            link(outer.start(), inner.start(), true);
            link(inner.end(), outer.end(), true);
        }
    }

    private static void link(Node first, Node second, boolean pulls) {
        first.later.add(second);
        second.earlier.add(first);
        if (pulls) {
            second.pulled.add(first);
        }
    }

    /** Makes the system that says {@code before} the one that moves, so that the others keep their order. */
    private void rank() {
        Deque<Node> reached = new ArrayDeque<>();
        for (Node system : systems) {
            reached.push(system);
            while (!reached.isEmpty()) {
                Node node = reached.pop();
                if (node.rank == UNRANKED) {
                    node.rank = system.place;
                    node.pulled.forEach(reached::push);
                }
            }
        }
    }

    private static boolean isLater(Definition system, Definition other) {
        return system.phase.compareTo(other.phase) > 0;
    }

    private static void checkPhase(@Nullable Definition first, Definition second) {
        if (first != null && isLater(first, second)) {
            throw SchedulerError.INVALID_ORDER.because(
                    "System '" + first.name + "' is to run before '" + second.name + "', but its phase " + first.phase
                            + " comes after " + second.phase + ".",
                    "Put them in one phase, or drop that before or after.");
        }
    }

    /** Each waiting node waits for another, so going back from one must come round. */
    private static ColonnadeException cycle(Node waiting) {
        List<Node> path = new ArrayList<>();
        Set<Node> seen = new HashSet<>();
        Node node = waiting;
        while (seen.add(node)) {
            path.add(node);
            node = node.earlier.stream().filter(Node::isWaiting).findFirst().orElseThrow();
        }
        List<Node> loop = path.subList(path.indexOf(node), path.size());
        Collections.rotate(loop, -1);
        List<String> names = new ArrayList<>();
        for (Node each : loop.reversed()) {
            if (names.isEmpty() || !names.getLast().equals(each.name)) {
                names.add(each.name);
            }
        }
        if (names.size() == 1 || !names.getLast().equals(names.getFirst())) {
            names.add(names.getFirst());
        }
        return SchedulerError.INVALID_ORDER.because(
                "The order has a cycle, in which each is to run before the next: '" + String.join("' -> '", names)
                        + "'.",
                "Drop one before or after: remove that system and add it again, or reset that group.");
    }
}
