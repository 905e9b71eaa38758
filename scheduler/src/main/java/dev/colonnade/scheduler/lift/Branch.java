package dev.colonnade.scheduler.lift;

import dev.colonnade.scheduler.graph.Graph;
import dev.colonnade.scheduler.graph.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The state of a method for the rows that take one way through it. */
final class Branch {
    Reach reach;
    Node draws;
    final Map<Integer, Value> locals;
    final List<Value> stack;

    Branch(Reach reach, Node draws, Map<Integer, Value> locals, List<Value> stack) {
        this.reach = reach;
        this.draws = draws;
        this.locals = new HashMap<>(locals);
        this.stack = new ArrayList<>(stack);
    }

    /** Returns the stack or local slots that a value takes. */
    static int size(Value value) {
        return value instanceof Value.Primitive primitive
                ? primitive.node().kind().slotSize()
                : 1;
    }

    /** Returns a copy for some rows. */
    Branch forRows(Reach rows) {
        return new Branch(rows, draws, locals, stack);
    }

    Value local(int slot) {
        Value value = locals.get(slot);
        if (value == null) {
            throw new Refusal("carries an object from one pass of a loop to the next; carry numbers or records");
        }
        return value;
    }

    void push(Value value) {
        stack.add(value);
    }

    void push(Node node) {
        stack.add(new Value.Primitive(node));
    }

    Value pop() {
        return stack.removeLast();
    }

    Node popNode() {
        return Value.node(pop());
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

    /** Takes in the rows of another branch that has arrived at the same instruction. */
    Branch join(Reading reading, Branch other) {
        Graph graph = reading.graph;
        Node mine = reach.against(graph, other.reach);
        locals.keySet().retainAll(other.locals.keySet());
        for (Map.Entry<Integer, Value> local : locals.entrySet()) {
            local.setValue(Value.blend(graph, mine, local.getValue(), other.local(local.getKey())));
        }
        for (int i = 0; i < stack.size(); i++) {
            stack.set(i, Value.blend(graph, mine, stack.get(i), other.stack.get(i)));
        }
        draws = graph.select(mine, draws, other.draws);
        reach = reading.exits.union(reach, other.reach);
        return this;
    }
}
