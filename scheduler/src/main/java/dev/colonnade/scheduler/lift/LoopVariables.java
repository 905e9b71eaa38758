package dev.colonnade.scheduler.lift;

import dev.colonnade.scheduler.graph.Graph;
import dev.colonnade.scheduler.graph.Loop;
import dev.colonnade.scheduler.graph.Node;
import dev.colonnade.scheduler.graph.Op;
import dev.colonnade.scheduler.graph.Variable;
import dev.colonnade.scheduler.graph.Walk;
import java.lang.classfile.TypeKind;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Finds what a loop carries from pass to pass. It first assumes that nothing changes. After each reading of the body,
 * whatever did change becomes a carried node, until a reading changes nothing more.
 */
final class LoopVariables {
    private final Reading reading;
    private final Graph graph;
    private final Loop loop;
    private final @Nullable Loop outer;
    private final Branch entry;

    /** The locals by slot, and under negative keys the count of draws and the state of the exits. */
    private final Map<Integer, Value> first;

    /** Where a record from before the loop, whose fields are carried in its place, is null. */
    final List<Node> nulls = new ArrayList<>();

    private Map<Integer, Value> assumed;
    private boolean changed;

    LoopVariables(Reading reading, Loop loop, @Nullable Loop outer, Branch entry) {
        this.reading = reading;
        this.graph = reading.graph;
        this.loop = loop;
        this.outer = outer;
        this.entry = entry;
        this.first = stateOf(entry);
        this.assumed = first;
    }

    /** Returns the state at the start of any pass. */
    Branch enter() {
        return branchOf(assumed);
    }

    /** Takes the state at the end of a pass, and returns whether the body must be read again. */
    boolean widen(Branch end) {
        changed = false;
        Map<Integer, Value> next = stateOf(end);
        Map<Integer, Value> wider = new LinkedHashMap<>();
        assumed.forEach((key, value) -> {
            Value both = zip(value, next.get(key), this::carry);
            // A local that cannot be carried is dropped. Most often its slot is only being used again.
            if (both != null && zip(both, first.get(key), (node, _) -> node) != null) {
                wider.put(key, both);
            }
        });
        changed |= wider.size() < assumed.size();
        assumed = wider;
        return changed;
    }

    /** Makes the node of a loop that a uniform test ends, and returns the state that it leaves. */
    Branch close(Node continues, Branch end) {
        List<Node> inputs = new ArrayList<>(List.of(continues));
        for (Walk.Carried each : carried(end)) {
            Node node = each.node();
            inputs.addAll(List.of(node, copy(node, each.first(), outer), copy(node, each.next(), loop)));
        }
        return leave(graph.node(Op.LOOP, TypeKind.VOID, loop, inputs.toArray(Node[]::new)));
    }

    /** Returns what is carried, given the state at the end of a pass. */
    List<Walk.Carried> carried(Branch end) {
        Map<Node, Node> firsts = pair(first);
        Map<Node, Node> nexts = pair(stateOf(end));
        List<Walk.Carried> carried = new ArrayList<>();
        firsts.forEach(
                (node, value) -> carried.add(new Walk.Carried(node, value, Objects.requireNonNull(nexts.get(node)))));
        return carried;
    }

    /** Returns the state that a loop's node leaves. */
    Branch leave(Node node) {
        Map<Integer, Value> results = new LinkedHashMap<>();
        BinaryOperator<Node> result =
                (each, _) -> isCarried(each) ? graph.node(Op.RESULT, each.kind(), loop, node, each) : each;
        assumed.forEach((key, value) -> results.put(key, Objects.requireNonNull(zip(value, value, result))));
        return branchOf(results);
    }

    private Node carry(Node assumption, Node next) {
        boolean varies = assumption.varies() || next.varies() || loop.walks != null;
        if (assumption == next || (isCarried(assumption) && varies == assumption.varies())) {
            return assumption;
        }
        changed = true;
        return graph.node(Op.CARRIED, next.kind(), new Variable(loop, varies));
    }

    private boolean isCarried(Node node) {
        return node.op() == Op.CARRIED && node.scope() == loop;
    }

    private Node copy(Node carried, Node value, @Nullable Loop scope) {
        return graph.node(Op.COPY, carried.kind(), new Variable(scope, carried.varies()), value);
    }

    /** Returns each carried node's value in a state. */
    private Map<Node, Node> pair(Map<Integer, Value> state) {
        Map<Node, Node> pairs = new LinkedHashMap<>();
        assumed.forEach((key, value) -> zip(value, state.get(key), (assumption, actual) -> {
            if (isCarried(assumption)) {
                pairs.put(assumption, actual);
            }
            return assumption;
        }));
        return pairs;
    }

    private Map<Integer, Value> stateOf(Branch branch) {
        Map<Integer, Value> state = new LinkedHashMap<>(branch.locals);
        List<Node> implicit = new ArrayList<>(reading.exits.carried());
        implicit.addFirst(branch.draws);
        for (int i = 0; i < implicit.size(); i++) {
            state.put(-1 - i, new Value.Primitive(implicit.get(i)));
        }
        return state;
    }

    private Branch branchOf(Map<Integer, Value> state) {
        Branch branch = new Branch(entry.reach, entry.draws, state, entry.stack);
        List<Node> implicit = new ArrayList<>();
        for (int key = -1; branch.locals.containsKey(key); key--) {
            implicit.add(Value.node(branch.locals.remove(key)));
        }
        branch.draws = implicit.removeFirst();
        reading.exits.carry(implicit);
        return branch;
    }

    /** Combines two values node by node, or returns null if they do not have the same shape. */
    private @Nullable Value zip(Value left, @Nullable Value right, BinaryOperator<Node> combine) {
        if (right == null) {
            return null;
        }
        if (left instanceof Value.Primitive(Node a) && right instanceof Value.Primitive(Node b)) {
            return a.kind() == b.kind() ? new Value.Primitive(combine.apply(a, b)) : null;
        }
        if (left instanceof Value.ListCursor a && right instanceof Value.ListCursor b && a.list() == b.list()) {
            return new Value.ListCursor(a.list(), combine.apply(a.index(), b.index()));
        }
        if ((left instanceof Value.EnumValue ? left : right) instanceof Value.EnumValue(Class<?> type, Node _)) {
            Node a = Value.ordinal(graph, left, type);
            Node b = Value.ordinal(graph, right, type);
            changed |= Value.isNull(left);
            return a == null || b == null ? null : new Value.EnumValue(type, combine.apply(a, b));
        }
        Value.Instance shape = fieldsUnlessNull(Value.isNull(left) ? right : left);
        if (shape != null && (mayBeNull(left) || mayBeNull(right))) {
            return zipNullable(left, right, shape, combine);
        }
        if (left == right && left instanceof Value.Choice) {
            return left;
        }
        Value.Reference a = asReference(left);
        Value.Reference b = asReference(right);
        if (a != null && b != null) {
            Value.Reference both = either(combine.apply(a.node(), b.node()), a, b);
            changed |= both.type() != a.type() || both.exact() != a.exact();
            return both;
        }
        Value.Instance mine = asInstance(left);
        Value.Instance theirs = asInstance(right);
        if (mine == null || theirs == null || mine.type != theirs.type) {
            return left.equals(right) ? left : null;
        }
        changed |= mine != left;
        Value.Instance both = new Value.Instance(mine.type);
        for (Map.Entry<String, Value> field : mine.fields.entrySet()) {
            Value value = zip(field.getValue(), theirs.fields.get(field.getKey()), combine);
            if (value == null) {
                return null;
            }
            both.fields.put(field.getKey(), value);
        }
        return both;
    }

    /** Combines records that rows make, or null, as in {@code Entity nearest = null}. A mask says which it is. */
    private @Nullable Value zipNullable(Value left, Value right, Value.Instance shape, BinaryOperator<Node> combine) {
        Value zeros = Value.replace(reading, shape, node -> graph.zero(node.kind()));
        Value mine = Value.isNull(left) ? zeros : shape;
        Value fields = zip(mine, Value.isNull(right) ? zeros : fieldsUnlessNull(right), combine);
        if (fields == null) {
            return null;
        }
        changed |= Value.isNull(left);
        Node isNull = combine.apply(reading.heap.isNull(left), reading.heap.isNull(right));
        return new Value.Choice(isNull, Value.Reference.constant(graph, null), fields);
    }

    private boolean mayBeNull(Value value) {
        reading.spend();
        return value instanceof Value.Choice choice
                ? mayBeNull(choice.then) || mayBeNull(choice.otherwise)
                : Value.isNull(value);
    }

    /** Returns the fields of a value that is either null or an object that a row has made. */
    private Value.@Nullable Instance fieldsUnlessNull(Value value) {
        if (!(value instanceof Value.Choice choice)) {
            return value instanceof Value.Instance instance ? instance : null;
        }
        reading.spend();
        Value.Instance a = fieldsUnlessNull(choice.then);
        Value.Instance b = fieldsUnlessNull(choice.otherwise);
        if (a == null || b == null) {
            return Value.isNull(choice.then) ? b : Value.isNull(choice.otherwise) ? a : null;
        }
        return Value.blend(graph, choice.mask, a, b) instanceof Value.Instance both ? both : null;
    }

    private Value.@Nullable Reference asReference(Value value) {
        if (!(value instanceof Value.Choice choice)) {
            return value instanceof Value.Reference reference ? reference : null;
        }
        reading.spend();
        Value.Reference a = asReference(choice.then);
        Value.Reference b = asReference(choice.otherwise);
        return a == null || b == null ? null : either(graph.select(choice.mask, a.node(), b.node()), a, b);
    }

    /** Returns a reference whose type allows for two others. */
    private static Value.Reference either(Node node, Value.Reference a, Value.Reference b) {
        Value.Reference typed = Value.isNull(a) ? b : a;
        return Value.isNull(b) || typed.type() == b.type()
                ? new Value.Reference(node, typed.type(), typed.exact() && (Value.isNull(b) || b.exact()))
                : new Value.Reference(node, Object.class, false);
    }

    /** Returns a value's fields, or null unless it is an immutable object. */
    private Value.@Nullable Instance asInstance(Value value) {
        reading.spend();
        if (value instanceof Value.Choice choice) {
            Value a = asInstance(choice.then);
            Value b = asInstance(choice.otherwise);
            return a != null && b != null && Value.blend(graph, choice.mask, a, b) instanceof Value.Instance both
                    ? both
                    : null;
        }
        if (value instanceof Value.Reference reference && !Value.isNull(value)) {
            Node isNull = reading.heap.isNull(value);
            if (isNull.scope() != loop) {
                nulls.add(isNull);
            } else if (!reading.exits.isChecked(isNull)) {
                return null;
            }
            List<Field> fields = Members.fieldsOfImmutable(reference.type());
            Value.Instance instance = new Value.Instance(reference.type());
            fields.forEach(field -> instance.fields.put(field.getName(), reading.heap.fieldOf(reference, field)));
            return fields.isEmpty() ? null : instance;
        }
        return value instanceof Value.Instance instance ? instance : null;
    }
}
