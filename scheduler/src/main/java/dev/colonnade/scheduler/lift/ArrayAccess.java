package dev.colonnade.scheduler.lift;

import dev.colonnade.scheduler.graph.ArrayType;
import dev.colonnade.scheduler.graph.Graph;
import dev.colonnade.scheduler.graph.Node;
import dev.colonnade.scheduler.graph.Op;
import java.lang.classfile.TypeKind;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Reads arrays and lists, and writes arrays of primitives. */
final class ArrayAccess {
    final List<Node> writes = new ArrayList<>();

    /** The arrays that have been written. */
    final Set<Node> written = new LinkedHashSet<>();

    private final Reading reading;
    private final Graph graph;
    private final Set<Node> readInOrder;

    ArrayAccess(Reading reading, Set<Node> readInOrder) {
        this.reading = reading;
        this.graph = reading.graph;
        this.readInOrder = readInOrder;
    }

    static Value create(Class<?> element, Node length) {
        if (!length.isConstant() || length.bits() < 0) {
            throw new Refusal("makes an array; use a record, or a static final table");
        }
        return new Value.FreshArray(element, (int) length.bits());
    }

    /** Returns the length of an array or a list. */
    Node length(Value sequence) {
        return Value.node(reading.each(sequence, one -> new Value.Primitive(length(reference(one)))));
    }

    /** Returns an element of an array or a list. */
    Value read(Value sequence, Node index, TypeKind kind) {
        if (sequence instanceof Value.SwitchTable table) {
            return Switches.entry(reading, table, index);
        }
        return reading.each(sequence, one -> {
            Value.Reference array = checked(one, index);
            boolean inOrder = readInOrder.contains(array.node());
            if (!inOrder && kind != TypeKind.REFERENCE) {
                for (Node other : readInOrder) {
                    reading.exits.leaveWhere(
                            graph.compare(Op.EQ, array.node(), other),
                            "reads an array that it writes under another name; use one name");
                }
            }
            Node element = inOrder
                    ? graph.node(Op.READ_IN_ORDER, kind.asLoadable(), new ArrayType(array.type()), array.node(), index)
                    : graph.node(Op.ELEMENT, kind.asLoadable(), Op.ELEMENT, array.node(), index);
            if (kind != TypeKind.REFERENCE) {
                return new Value.Primitive(element);
            }
            Class<?> type = array.type().getComponentType();
            return reading.heap.valueOf(element, type == null ? Object.class : type);
        });
    }

    void write(Value target, Node index, Value value, TypeKind kind) {
        if (target instanceof Value.FreshArray fresh
                && fresh.element() == Object.class
                && index.low() >= 0
                && index.high() < fresh.length()) {
            return;
        }
        if (kind == TypeKind.REFERENCE || reading.loop != null) {
            throw new Refusal("writes to an array of objects, or to an array in a loop; use a columns system");
        }
        var _ = reading.each(target, one -> {
            Value.Reference array = checked(one, index);
            Class<?> type = array.type();
            if (array.node().varies() || !type.isArray()) {
                throw new Refusal("writes to an array that differs by row; use one flat array");
            }
            written.add(array.node());
            Node where = reading.reach.mask(graph);
            writes.add(graph.node(
                    Op.WRITE_IN_ORDER,
                    TypeKind.VOID,
                    new ArrayType(type),
                    where,
                    array.node(),
                    index,
                    Value.node(value)));
            return Value.Given.VOID;
        });
    }

    /** Reads a call on an iterator. It may only be in one local variable, where {@code next} advances it. */
    Value iterate(Call call, Value.ListCursor cursor, Branch branch) {
        if (call.name().equals("hasNext")) {
            return new Value.Primitive(graph.flag(graph.compare(Op.LT, cursor.index(), length(cursor.list()))));
        }
        if (!call.name().equals("next") || branch.stack.contains(cursor) || !branch.locals.containsValue(cursor)) {
            throw Value.unusable(cursor);
        }
        Value advanced = new Value.ListCursor(cursor.list(), graph.apply(Op.ADD, cursor.index(), 1));
        branch.locals.replaceAll((_, local) -> local == cursor ? advanced : local);
        return read(cursor.list(), cursor.index(), TypeKind.REFERENCE);
    }

    private Value.Reference checked(Value sequence, Node index) {
        Value.Reference reference = reference(sequence);
        Node inside = graph.compare(Op.LT, index, length(reference));
        reading.exits.failWhere(graph.isNegative(index), "uses an index that is out of bounds");
        reading.exits.failWhere(graph.not(inside), "uses an index that is out of bounds");
        return reference;
    }

    private Node length(Value.Reference sequence) {
        reading.heap.requireNonNull(sequence);
        Node length = graph.node(Op.LENGTH, TypeKind.INT, Op.LENGTH, sequence.node());
        if (!sequence.type().isArray()) {
            reading.exits.leaveWhere(
                    graph.isNegative(length),
                    "reads a list of an unknown class; use List.of, an ArrayList or an array");
        }
        return length;
    }

    private static Value.Reference reference(Value value) {
        if (value instanceof Value.Reference reference) {
            return reference;
        }
        throw Value.unusable(value);
    }
}
