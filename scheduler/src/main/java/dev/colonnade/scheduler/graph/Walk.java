package dev.colonnade.scheduler.graph;

import java.lang.classfile.TypeKind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A loop that takes each row through {@link Item}s of its own, such as its neighbours. This is a view of a {@code WALK}
 * node, whose inputs are the values of the first five methods, in that order.
 */
public record Walk(Node node) {
    private static final int FIRST_ARGUMENT = 3;

    /** What is walked. A search's arguments are its centre, and then its radius or its half sides, all doubles. */
    public enum Kind {
        CIRCLE(2, 3),
        SPHERE(3, 4),
        RECTANGLE(2, 4),
        BOX(3, 6),

        /** The argument is an entity's slot. */
        LINKS(0, 1);

        public final int axes;
        final int arguments;

        Kind(int axes, int arguments) {
            this.axes = axes;
            this.arguments = arguments;
        }

        public boolean isRound() {
            return this == CIRCLE || this == SPHERE;
        }
    }

    /** A value that a row carries from item to item. */
    public record Carried(Node node, Node first, Node next) {}

    /**
     * A part of the body, which needs only the earlier parts.
     *
     * @param parallel the nodes that can be computed for all items at once
     * @param folded the values that are then carried through the items in order
     * @param serial the nodes that this takes: those values, and what leads from them to their next ones
     */
    public record Phase(List<Node> parallel, List<Carried> folded, List<Node> serial) {}

    /** Returns the mask of the rows that walk. The others keep their first values. */
    public Node where() {
        return node.input(0);
    }

    /** Returns the carried mask that holds until a row leaves the loop early, or a constant if none can. */
    public Node going() {
        return node.input(1);
    }

    /** Returns what lists the items, as a {@link Probe} found it. If that is null, there are none. */
    public Node source() {
        return node.input(2);
    }

    public List<Node> arguments() {
        return node.inputs().subList(FIRST_ARGUMENT, firstCarried());
    }

    public List<Carried> carried() {
        List<Carried> carried = new ArrayList<>();
        for (int i = firstCarried(); i < node.inputs().size(); i += 3) {
            carried.add(new Carried(node.input(i), node.input(i + 1), node.input(i + 2)));
        }
        return carried;
    }

    public static Walk of(
            Graph graph, Loop loop, Node where, Node going, Node source, List<Node> arguments, List<Carried> carried) {
        List<Node> inputs = new ArrayList<>(List.of(where, going, source));
        inputs.addAll(arguments);
        for (Carried each : carried) {
            inputs.addAll(List.of(each.node, each.first, each.next));
        }
        return new Walk(graph.node(Op.WALK, TypeKind.VOID, loop, inputs.toArray(Node[]::new)));
    }

    public Loop loop() {
        return (Loop) node.detail();
    }

    public Kind kind() {
        return Objects.requireNonNull(loop().walks);
    }

    /** Returns how far a search reaches along an axis. */
    public Node reach(int axis) {
        return arguments().get(kind().axes + (kind().isRound() ? 0 : axis));
    }

    /** Returns the nodes that have a value for each item, each after its inputs. */
    public List<Node> body() {
        List<Node> body = Program.closure(node.inputs());
        body.removeIf(each -> each.scope() != loop());
        return body;
    }

    /** Returns the values that the body takes from its row. */
    public List<Node> imports() {
        Set<Node> imports = new LinkedHashSet<>();
        for (Node each : body()) {
            for (Node input : each.inputs()) {
                if (input.varies() && input.scope() != loop()) {
                    imports.add(input);
                }
            }
        }
        return List.copyOf(imports);
    }

    /** Cuts the body so that as little as possible has to wait for the previous item. The items are in no phase. */
    public List<Phase> phases() {
        List<Carried> waiting = carried();
        Map<Node, Set<Node>> needs = new HashMap<>();
        for (Carried each : waiting) {
            needs.put(each.node, needed(List.of(each.next), waiting));
        }
        List<Node> rest = body();
        rest.removeIf(each -> each.op() == Op.ITEM);
        List<Phase> phases = new ArrayList<>();
        while (!waiting.isEmpty()) {
            Set<Node> blocked = new HashSet<>();
            waiting.forEach(each -> blocked.addAll(List.of(each.node, each.next)));
            List<Node> parallel = new ArrayList<>();
            for (Node each : rest) {
                boolean waits = blocked.contains(each) || !Collections.disjoint(each.inputs(), blocked);
                (waits ? blocked : parallel).add(each);
            }
            // Values that need each other go together, once all else that they need is known.
            List<Carried> folded = new ArrayList<>();
            Set<Node> cycles = new HashSet<>();
            for (Carried each : waiting) {
                Set<Node> own = Objects.requireNonNull(needs.get(each.node));
                if (waiting.stream()
                        .allMatch(other -> !own.contains(other.node)
                                || Objects.requireNonNull(needs.get(other.node)).contains(each.node))) {
                    folded.add(each);
                    cycles.add(each.node);
                    cycles.addAll(own);
                }
            }
            rest.removeAll(new HashSet<>(parallel));
            phases.add(new Phase(
                    parallel, folded, rest.stream().filter(cycles::contains).toList()));
            rest.removeAll(cycles);
            waiting.removeAll(folded);
        }
        return phases;
    }

    /**
     * For a carried mask that only notes whether another holds for any item, as that of the exits does, returns that
     * other. Otherwise it returns null.
     */
    public @Nullable Node raisedBy(Carried flag) {
        Node either = flag.next.input(0);
        if (either.op() != Op.OR
                || either.kind() != TypeKind.BOOLEAN
                || !either.inputs().contains(flag.node)) {
            return null;
        }
        for (Node each : body()) {
            if ((each != either && each.inputs().contains(flag.node))
                    || (each != flag.next && each.inputs().contains(either))) {
                return null;
            }
        }
        Node other = either.input(either.input(0) == flag.node ? 1 : 0);
        return other.varies() ? other : null;
    }

    /** Returns a program's walks, each after those that it needs. */
    public static List<Walk> allOf(Program program) {
        List<Walk> walks = new ArrayList<>();
        for (Node node : Program.closure(program.roots())) {
            if (node.op() == Op.WALK) {
                walks.add(new Walk(node));
            }
        }
        return walks;
    }

    /** Returns a program whose walks carry only what its results need. */
    public static Program prune(Program program) {
        List<Carried> carried = new ArrayList<>();
        for (Walk walk : allOf(program)) {
            carried.addAll(walk.carried());
        }
        if (carried.isEmpty()) {
            return program;
        }
        Set<Node> needed = needed(program.roots(), carried);
        Graph graph = new Graph();
        return program.rewrite((node, inputs) -> {
            List<Node> kept = new ArrayList<>(List.of(inputs));
            for (int i = inputs.length - 3; node.op() == Op.WALK && i >= new Walk(node).firstCarried(); i -= 3) {
                if (!needed.contains(node.input(i))) {
                    kept.subList(i, i + 3).clear();
                }
            }
            return graph.copy(node, kept.toArray(Node[]::new));
        });
    }

    /** Returns all that some nodes depend on, over any number of items. */
    private static Set<Node> needed(List<Node> roots, List<Carried> carried) {
        Set<Node> needed = new HashSet<>();
        for (Deque<Node> pending = new ArrayDeque<>(roots); !pending.isEmpty(); ) {
            Node node = pending.pop();
            if (!needed.add(node)) {
                continue;
            }
            pending.addAll(
                    node.op() == Op.WALK ? node.inputs().subList(0, new Walk(node).firstCarried()) : node.inputs());
            for (Carried each : node.op() == Op.CARRIED ? carried : List.<Carried>of()) {
                if (each.node == node) {
                    pending.addAll(List.of(each.first, each.next));
                }
            }
        }
        return needed;
    }

    private int firstCarried() {
        return FIRST_ARGUMENT + kind().arguments;
    }
}
