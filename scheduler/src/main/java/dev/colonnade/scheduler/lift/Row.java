package dev.colonnade.scheduler.lift;

import dev.colonnade.core.Entity;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.stream.Stream;

/**
 * Builds a row's records from its columns and takes the result apart again. It goes through constructors and
 * accessors, as the general loop does, so that those that do more than store and load keep their meaning.
 */
final class Row {
    private static final ClassDesc ENTITY = ClassDesc.of(Entity.class.getName());

    private final Reading reading;
    private final Graph graph;

    Row(Reading reading) {
        this.reading = reading;
        this.graph = reading.graph();
    }

    Value load(Layout layout) {
        return switch (layout) {
            case Layout.Handle _ -> Value.Given.OWN_ENTITY;
            case Layout.Reference reference -> reference.value();
            case Layout.Cell cell when cell.type().isEnum() -> new Value.Constant(cell.type(), number(cell));
            case Layout.Cell cell
            when cell.type() == Entity.class ->
                reading.calls()
                        .invoke(
                                Entity.class,
                                "fromLong",
                                MethodTypeDesc.of(ENTITY, ConstantDescs.CD_long),
                                false,
                                List.of(number(cell)));
            case Layout.Cell cell -> number(cell);
            case Layout.Fields(Class<?> type, List<Layout> members) -> {
                List<ClassDesc> parameters = Stream.of(type.getRecordComponents())
                        .map(member -> describe(member.getType()))
                        .toList();
                List<Value> values = members.stream().map(this::load).toList();
                yield reading.calls().construct(type, MethodTypeDesc.of(ConstantDescs.CD_void, parameters), values);
            }
        };
    }

    /** Appends the stores that write a value, leaving out the fields that it returns unchanged. */
    void store(Layout layout, Value value, List<Program.Store> stores) {
        switch (layout) {
            case Layout.Handle _ -> {}
            case Layout.Reference(Value.Opaque held) -> {
                if (!held.equals(value)) {
                    throw new Refusal("changes " + held.description);
                }
            }
            case Layout.Cell cell -> {
                Node number = toNumber(cell.type(), value);
                if (!number.equals(number(cell))) {
                    stores.add(new Program.Store(cell.column(), number));
                }
            }
            case Layout.Fields(Class<?> type, List<Layout> members) -> {
                Value record = reading.heap().cast(value, type);
                RecordComponent[] components = type.getRecordComponents();
                for (int i = 0; i < components.length; i++) {
                    store(members.get(i), get(type, components[i].getName(), components[i].getType(), record), stores);
                }
            }
        }
    }

    private Node toNumber(Class<?> type, Value value) {
        if (type.isEnum()) {
            return reading.heap().ordinal(reading.heap().cast(value, type));
        }
        return (Node) (type == Entity.class ? get(type, "toLong", long.class, value) : value);
    }

    private Value get(Class<?> owner, String accessor, Class<?> result, Value object) {
        return reading.calls().invoke(owner, accessor, MethodTypeDesc.of(describe(result)), false, List.of(object));
    }

    private Node number(Layout.Cell cell) {
        Node raw = graph.node(Op.LOAD, cell.column().cell().asLoadable(), List.of(), cell.column());
        if (cell.type() == boolean.class) {
            return graph.flag(graph.not(graph.compare(Op.EQ, raw, graph.integer(0))));
        }
        if (cell.type() == char.class) {
            return Arithmetic.cast(graph, raw, TypeKind.CHAR);
        }
        return cell.type().isEnum() ? graph.apply(Op.AND, raw, 0xFF) : raw;
    }

    private static ClassDesc describe(Class<?> type) {
        return ClassDesc.ofDescriptor(type.descriptorString());
    }
}
