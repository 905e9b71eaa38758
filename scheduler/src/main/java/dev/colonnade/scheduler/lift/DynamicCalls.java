package dev.colonnade.scheduler.lift;

import dev.colonnade.scheduler.graph.Graph;
import dev.colonnade.scheduler.graph.Node;
import dev.colonnade.scheduler.graph.Op;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.Field;
import java.util.List;

/** Reads the calls that the JVM links at run time: lambdas, pattern switches, and a record's {@code equals}. */
final class DynamicCalls {
    private DynamicCalls() {}

    static Value read(Reading reading, Class<?> owner, InvokeDynamicInstruction call, List<Value> arguments) {
        String name = call.name().stringValue();
        List<ConstantDesc> constants = call.bootstrapArgs();
        switch (call.bootstrapMethod().owner().descriptorString()) {
            case "Ljava/lang/invoke/LambdaMetafactory;" -> {
                DirectMethodHandleDesc target = (DirectMethodHandleDesc) constants.get(1);
                Call body = new Call(
                        Call.Kind.of(target.refKind()),
                        Members.resolve(target.owner(), owner),
                        target.methodName(),
                        MethodTypeDesc.ofDescriptor(target.lookupDescriptor()));
                return new Value.Closure(name, body, (MethodTypeDesc) constants.get(2), arguments);
            }
            case "Ljava/lang/runtime/SwitchBootstraps;" -> {
                return new Value.Primitive(firstMatch(reading, owner, constants, arguments));
            }
            case "Ljava/lang/runtime/ObjectMethods;" -> {
                if (name.equals("equals")) {
                    return areEqual(reading, owner, arguments.getFirst(), arguments.getLast());
                }
            }
            case "Ljava/lang/invoke/StringConcatFactory;" -> {
                // Joining anything else calls its toString.
                if (arguments.stream().allMatch(Value.Primitive.class::isInstance)) {
                    return new Value.Opaque("a string");
                }
            }
            default -> {}
        }
        throw new Refusal("builds a string or a hash code; do that in a system of its own, or only for rare rows");
    }

    /** Returns the index of the first label from a given one on that an object matches: their number if none does. */
    private static Node firstMatch(Reading reading, Class<?> owner, List<ConstantDesc> labels, List<Value> arguments) {
        Graph graph = reading.graph;
        Value object = arguments.getFirst();
        Node from = Value.node(arguments.getLast());
        Node index = graph.integer(labels.size());
        for (int i = labels.size() - 1; i >= 0; i--) {
            Node matches;
            if (labels.get(i) instanceof ClassDesc type) {
                matches = reading.heap.isInstance(object, Members.resolve(type, owner));
            } else if (labels.get(i) instanceof String label && object instanceof Value.EnumValue constant) {
                matches = graph.mask(false);
                for (Field field : Members.constantsOf(constant.type())) {
                    if (field.getName().equals(label)) {
                        matches = reading.heap.areSame(object, reading.heap.getStatic(field));
                    }
                }
            } else {
                throw new Refusal("switches on a string or a boxed number; switch on an enum or an int");
            }
            index = graph.select(
                    graph.and(graph.compare(Op.LE, from, graph.integer(i)), matches), graph.integer(i), index);
        }
        // A failed guard starts again further on. Knowing that the index only grows lets that loop be unrolled.
        Node known = graph.apply(Op.MAX, index, graph.integer((int) from.low()));
        return graph.select(reading.heap.isNull(object), graph.integer(-1), index.low() >= from.low() ? index : known);
    }

    private static Value areEqual(Reading reading, Class<?> record, Value self, Value other) {
        Graph graph = reading.graph;
        return reading.either(
                reading.heap.isInstance(other, record),
                () -> {
                    Value that = reading.heap.cast(other, record);
                    Node equal = graph.integer(1);
                    for (Field field : Members.fieldsOfImmutable(record)) {
                        List<Value> pair = List.of(reading.heap.get(self, field), reading.heap.get(that, field));
                        equal = graph.apply(Op.AND, equal, areEqual(reading, field.getType(), pair));
                    }
                    return new Value.Primitive(equal);
                },
                () -> new Value.Primitive(graph.integer(0)));
    }

    private static Node areEqual(Reading reading, Class<?> type, List<Value> pair) {
        Graph graph = reading.graph;
        if (!type.isPrimitive()) {
            // Two objects that rows made cannot be compared by identity, as Objects.equals would first.
            Call equals = Call.of(Call.Kind.VIRTUAL, Object.class, "equals", boolean.class, Object.class);
            return Value.node(reading.either(
                    reading.heap.isNull(pair.getFirst()),
                    () -> new Value.Primitive(graph.flag(reading.heap.isNull(pair.getLast()))),
                    () -> reading.calls.invoke(equals, pair)));
        }
        if (type != float.class && type != double.class) {
            return graph.flag(graph.compare(Op.EQ, Value.node(pair.getFirst()), Value.node(pair.getLast())));
        }
        Class<?> box = type == float.class ? Float.class : Double.class;
        Call compare = Call.of(Call.Kind.STATIC, box, "compare", int.class, type, type);
        return graph.flag(graph.isZero(Value.node(reading.calls.invoke(compare, pair))));
    }
}
