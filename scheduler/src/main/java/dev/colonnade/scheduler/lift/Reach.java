package dev.colonnade.scheduler.lift;

import dev.colonnade.scheduler.graph.Graph;
import dev.colonnade.scheduler.graph.Node;
import dev.colonnade.scheduler.graph.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The rows that reach some code, as the sides of the tests that lead there. When both sides of a test meet again they
 * give way to the rows that met the test, so the code after an {@code if} does not depend on it.
 */
final class Reach {
    static final Reach ALL = new Reach(List.of());

    final List<Side> sides;
    private @Nullable Node mask;

    /** The rows of a reach for which a test holds. Sides are compared by identity. */
    static final class Side {
        final Reach parent;
        final Node test;
        Side opposite = this;

        private Side(Reach parent, Node test) {
            this.parent = parent;
            this.test = test;
        }
    }

    /** The two outcomes of a test. */
    record Fork(Reach holds, Reach fails) {}

    private Reach(List<Side> sides) {
        this.sides = sides;
    }

    Fork fork(Graph graph, Node test) {
        Side holds = new Side(this, test);
        Side fails = new Side(this, graph.not(test));
        holds.opposite = fails;
        fails.opposite = holds;
        return new Fork(new Reach(List.of(holds)), new Reach(List.of(fails)));
    }

    /** Returns the rows of both. It may add those on {@code ended} sides, which have exited, so nothing matters to them. */
    Reach union(Reach other, Set<Side> ended) {
        if (this == ALL || other == ALL) {
            return ALL;
        }
        List<Side> all = new ArrayList<>(sides);
        addMissing(all, other.sides);
        for (int i = 0; i < all.size(); i++) {
            Side side = all.get(i);
            if (all.remove(side.opposite) || ended.contains(side.opposite)) {
                if (side.parent == ALL) {
                    return ALL;
                }
                all.remove(side);
                addMissing(all, side.parent.sides);
                i = -1;
            }
        }
        return all.equals(sides) ? this : new Reach(all);
    }

    boolean covers(Reach other) {
        return this == ALL || other.isWithin(Set.copyOf(sides));
    }

    boolean isWithin(Set<Side> some) {
        for (Side side : sides) {
            if (!some.contains(side) && !side.parent.isWithin(some)) {
                return false;
            }
        }
        return this != ALL;
    }

    Node mask(Graph graph) {
        if (this == ALL) {
            return graph.mask(true);
        }
        if (mask == null) {
            mask = graph.mask(false);
            for (Side side : sides) {
                mask = graph.or(mask, graph.and(side.parent.mask(graph), side.test));
            }
        }
        return mask;
    }

    /** Returns a mask that holds for these rows and not for some others. It leaves out the tests that they share. */
    Node against(Graph graph, Reach other) {
        return other.sides.size() < sides.size()
                ? graph.not(other.below(graph, other, this))
                : below(graph, this, other);
    }

    /** Returns a constant if the tests that lead here decide another, and otherwise that test. */
    Node decide(Graph graph, Node test) {
        if (test.isConstant()) {
            return test;
        }
        return rulesOut(graph, test) ? graph.mask(false) : rulesOut(graph, graph.not(test)) ? graph.mask(true) : test;
    }

    private Node below(Graph graph, Reach a, Reach b) {
        if (covers(a) && covers(b)) {
            return graph.mask(true);
        }
        Node any = graph.mask(false);
        for (Side side : sides) {
            any = graph.or(any, graph.and(side.parent.below(graph, a, b), side.test));
        }
        return any;
    }

    private boolean rulesOut(Graph graph, Node test) {
        for (Side side : sides) {
            if (!contradicts(graph, side.test, test) && !side.parent.rulesOut(graph, test)) {
                return false;
            }
        }
        return this != ALL;
    }

    private static boolean contradicts(Graph graph, Node fact, Node test) {
        if (fact == graph.not(test)) {
            return true;
        }
        // As in n > 0 ? sum / n : 0, where the test is that of the division.
        Node order = fact.op() == Op.NOT ? fact.input(0) : fact;
        if (test.op() != Op.EQ
                || order.op() != Op.LT
                || !test.input(0).isWhole()
                || !test.input(1).isConstant()
                || !order.inputs().contains(test.input(0))) {
            return false;
        }
        Node[] operands = order.inputs().toArray(new Node[2]);
        operands[order.inputs().indexOf(test.input(0))] = test.input(1);
        return graph.compare(Op.LT, operands[0], operands[1]) == graph.mask(order != fact);
    }

    private static void addMissing(List<Side> all, List<Side> more) {
        for (Side side : more) {
            if (!all.contains(side)) {
                all.add(side);
            }
        }
    }
}
