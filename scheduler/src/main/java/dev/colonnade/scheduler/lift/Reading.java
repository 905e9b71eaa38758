package dev.colonnade.scheduler.lift;

import dev.colonnade.scheduler.graph.Graph;
import dev.colonnade.scheduler.graph.Loop;
import dev.colonnade.scheduler.graph.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Where the reading of one lambda stands, and the parts that its methods share. */
final class Reading {
    // Bounds the time that a lambda with a huge tree of calls takes to be refused.
    private static final int MAX_STEPS = 200_000;

    final Graph graph;
    final SideExits exits;
    final Heap heap;
    final ArrayAccess arrays;
    final Calls calls;
    final Records records;
    final Cursors cursors;

    /** Whether random numbers go by the entities' identities, and not by their slots. */
    boolean hasIdentities;

    /** The place that exits are attributed to. */
    Site site;

    /** The rows that reach the current instruction. */
    Reach reach = Reach.ALL;

    /** How many random numbers those rows have drawn. */
    Node draws;

    /** The innermost loop that is being read as a loop, rather than unrolled. */
    @Nullable
    Loop loop;

    /** How many of the methods being read can catch an exception. */
    int handlers;

    private final Map<List<?>, List<Guarded>> guarded = new HashMap<>();
    private int steps;

    private record Guarded(Reach reach, Node node) {}

    /** The arrays are those that the lambda is known to write. */
    Reading(Graph graph, Site start, Set<Node> written) {
        this.graph = graph;
        this.site = start;
        this.draws = graph.integer(0);
        this.exits = new SideExits(this);
        this.heap = new Heap(this);
        this.arrays = new ArrayAccess(this, written);
        this.calls = new Calls(this);
        this.records = new Records(this);
        this.cursors = new Cursors(this);
    }

    boolean isInWalk() {
        return loop != null && loop.walks != null;
    }

    void spend() {
        if (++steps > MAX_STEPS) {
            throw new Refusal(Refusal.Outcome.FATAL, "is part of more code than can be inlined; split the system");
        }
    }

    /** Reads one thing for the rows where a mask holds and another for the rest, and blends the results. */
    Value either(Node mask, Supplier<Value> then, Supplier<Value> otherwise) {
        spend();
        Node test = reach.decide(graph, mask);
        if (test.isConstant()) {
            return (test == graph.mask(true) ? then : otherwise).get();
        }
        Reach before = reach;
        Node drawn = draws;
        Reach.Fork fork = reach.fork(graph, test);
        Value first = attempt(fork.holds(), then);
        Node drawnFirst = draws;
        draws = drawn;
        Value second = attempt(fork.fails(), otherwise);
        reach = before;
        if (first == null) {
            if (second == null) {
                throw Refusal.unreached();
            }
            return second;
        }
        draws = second == null ? drawnFirst : graph.select(test, drawnFirst, draws);
        return second == null ? first : Value.blend(graph, test, first, second);
    }

    /** Applies a function to each object that a value may be. */
    Value each(Value value, UnaryOperator<Value> function) {
        return value instanceof Value.Choice choice
                ? either(choice.mask, () -> each(choice.then, function), () -> each(choice.otherwise, function))
                : function.apply(value);
    }

    /**
     * Returns a costly node, which is made from the mask of the current rows so that the others can skip it. One that
     * was made under the same key for all of these rows serves again.
     */
    Node forCurrentRows(List<?> key, Function<Node, Node> make) {
        List<Guarded> earlier = guarded.computeIfAbsent(key, _ -> new ArrayList<>());
        for (Guarded each : earlier) {
            if (each.reach.covers(reach)) {
                return each.node;
            }
        }
        earlier.add(new Guarded(reach, make.apply(reach.mask(graph))));
        return earlier.getLast().node;
    }

    private @Nullable Value attempt(Reach rows, Supplier<Value> reader) {
        reach = rows;
        try {
            return reader.get();
        } catch (Refusal refusal) {
            reach = rows;
            exits.end(refusal);
            return null;
        }
    }
}
