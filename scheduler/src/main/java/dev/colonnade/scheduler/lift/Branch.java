package dev.colonnade.scheduler.lift;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The state of a method for the rows that take one way through it. */
final class Branch {
    /** The rows on this branch. It may also hold for rows that have already returned. */
    Node reach;

    Node draws;
    final Map<Integer, Value> locals;
    final List<Value> stack;

    Branch(Node reach, Node draws, Map<Integer, Value> locals, List<Value> stack) {
        this.reach = reach;
        this.draws = draws;
        this.locals = new HashMap<>(locals);
        this.stack = new ArrayList<>(stack);
    }

    /** Returns the stack or local slots that a value takes. */
    static int size(Value value) {
        return value instanceof Node node ? node.kind().slotSize() : 1;
    }

    void push(Value value) {
        stack.add(value);
    }

    Value pop() {
        return stack.removeLast();
    }

    Node popNode() {
        Value value = pop();
        if (value instanceof Node node) {
            return node;
        }
        throw Value.unusable(value);
    }

    /** Removes the top values, and returns them in the order in which they were pushed. */
    List<Value> pop(int count) {
        List<Value> top = stack.subList(stack.size() - count, stack.size());
        List<Value> values = List.copyOf(top);
        top.clear();
        return values;
    }

    List<Value> popSlots(int slots) {
        int count = 0;
        for (int taken = 0; taken < slots; count++) {
            taken += size(stack.get(stack.size() - 1 - count));
        }
        return pop(count);
    }

    /** Copies the top slots to below some further ones. */
    void duplicate(int slots, int below) {
        List<Value> top = popSlots(slots);
        List<Value> skipped = popSlots(below);
        stack.addAll(top);
        stack.addAll(skipped);
        stack.addAll(top);
    }

    /** Splits off the rows for which a mask holds. */
    Branch fork(Graph graph, Node mask) {
        Branch taken = new Branch(graph.and(reach, mask), draws, locals, stack);
        reach = graph.and(reach, graph.not(mask));
        return taken;
    }

    /** Takes in the rows of another branch that has arrived at the same instruction. */
    Branch join(Graph graph, Branch other) {
        Node mine;
        if (graph.areBranches(reach, other.reach)) {
            mine = reach.input(1);
        } else {
            // Either mask tells the two apart, and one that was not itself joined is cheaper.
            mine = reach.op() == Op.OR ? graph.not(other.reach) : reach;
        }
        locals.keySet().retainAll(other.locals.keySet());
        locals.replaceAll((slot, value) -> Value.blend(graph, mine, value, other.locals.getOrDefault(slot, value)));
        for (int i = 0; i < stack.size(); i++) {
            stack.set(i, Value.blend(graph, mine, stack.get(i), other.stack.get(i)));
        }
        draws = graph.select(mine, draws, other.draws);
        reach = graph.or(reach, other.reach);
        return this;
    }
}
