package dev.colonnade.scheduler.graph;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/**
 * A lifted lambda. Where a row exits, its stores and writes do not count, and the lambda is called for it instead.
 *
 * @param stores the stores that may change any row
 * @param guardedStores those that change only the rows for which {@code guard} holds
 * @param arrayWrites the writes to arrays, which must be made in row order
 */
public record Program(List<Node> stores, List<Node> guardedStores, Node guard, List<Node> arrayWrites, Exits exits) {
    /**
     * Where the lambda is called.
     *
     * @param code 0 for a row that does not exit, and for one whose first exit is to initialise one of {@code classes},
     *     that class's index plus one. For the others it is negative.
     * @param possible a uniform mask that holds if any row can exit in a run
     * @param onlyDefer whether the lambda, if it returns, can only have issued commands, events and reductions. After
     *     any other effect, all that was read ahead is stale.
     */
    public record Exits(Node code, Node possible, List<Class<?>> classes, boolean onlyDefer, List<Cause> causes) {}

    /** One reason to exit, for people, and a uniform mask that holds if it can apply in a run. */
    public record Cause(String reason, Node possible) {}

    /** Returns the nodes whose values are the program's results. */
    public List<Node> roots() {
        List<Node> roots = new ArrayList<>(stores);
        roots.addAll(guardedStores);
        roots.addAll(arrayWrites);
        roots.addAll(List.of(guard, exits.code, exits.possible));
        for (Cause cause : exits.causes) {
            roots.add(cause.possible);
        }
        return roots;
    }

    /** Returns some nodes and all that they depend on, each after its inputs. */
    public static List<Node> closure(Collection<Node> roots) {
        int limit = 0;
        for (Node root : roots) {
            limit = Math.max(limit, root.id() + 1);
        }
        Node[] byId = new Node[limit];
        for (Deque<Node> pending = new ArrayDeque<>(roots); !pending.isEmpty(); ) {
            Node node = pending.pop();
            if (byId[node.id()] == null) {
                byId[node.id()] = node;
                pending.addAll(node.inputs());
            }
        }
        List<Node> found = new ArrayList<>();
        for (Node node : byId) {
            if (node != null) {
                found.add(node);
            }
        }
        return found;
    }

    /** Returns a program in which each node is replaced by a function of it and of its inputs' replacements. */
    public Program rewrite(BiFunction<Node, Node[], Node> rule) {
        Map<Node, Node> replaced = new HashMap<>();
        UnaryOperator<Node> twin = node -> Objects.requireNonNull(replaced.get(node));
        for (Node node : closure(roots())) {
            replaced.put(node, rule.apply(node, node.inputs().stream().map(twin).toArray(Node[]::new)));
        }
        List<Cause> causes = exits.causes.stream()
                .map(cause -> new Cause(cause.reason, twin.apply(cause.possible)))
                .toList();
        return new Program(
                stores.stream().map(twin).toList(),
                guardedStores.stream().map(twin).toList(),
                twin.apply(guard),
                arrayWrites.stream().map(twin).toList(),
                new Exits(twin.apply(exits.code), twin.apply(exits.possible), exits.classes, exits.onlyDefer, causes));
    }
}
