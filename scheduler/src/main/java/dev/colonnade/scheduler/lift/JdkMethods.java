package dev.colonnade.scheduler.lift;

import dev.colonnade.scheduler.graph.Graph;
import dev.colonnade.scheduler.graph.Node;
import dev.colonnade.scheduler.graph.Op;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The JDK's methods that are known by what they mean, because their code is native, replaced by the JVM, or slow. */
final class JdkMethods {
    private static final Map<String, Op> LANEWISE =
            Map.of("min", Op.MIN, "max", Op.MAX, "abs", Op.ABS, "sqrt", Op.SQRT, "fma", Op.FMA);

    /** The floating-point functions that are plain arithmetic. The JVM may replace the code of the others. */
    private static final Set<String> PLAIN = Set.of("clamp", "copySign", "signum", "toDegrees", "toRadians");

    private final Reading reading;
    private final Graph graph;

    JdkMethods(Reading reading) {
        this.reading = reading;
        this.graph = reading.graph;
    }

    /** Returns the result of a call, or null if the method's code should be read. */
    @Nullable
    Value call(Call call, List<Value> arguments) {
        Class<?> owner = call.owner();
        if (call.hasReceiver()) {
            return onObject(call, arguments);
        }
        if (owner == ScalarFunctions.class) {
            return new Value.Primitive(reading.calls.pure(
                    owner, call.name(), arguments.stream().map(Value::node).toList()));
        }
        if (!Members.isJdk(owner)) {
            return null;
        }
        if (arguments.isEmpty()) {
            if (owner == Optional.class) {
                return optional(Value.Reference.constant(graph, null));
            }
            if ((owner == List.class && call.name().equals("of")) || call.name().equals("emptyList")) {
                return Value.Given.EMPTY_LIST;
            }
            throw call.cannotFollow();
        }
        List<Node> numbers = new ArrayList<>();
        for (Value argument : arguments) {
            if (!(argument instanceof Value.Primitive primitive)) {
                return owner == Optional.class && call.name().equals("ofNullable") ? optional(argument) : null;
            }
            numbers.add(primitive.node());
        }
        if (owner == Math.class || owner == StrictMath.class) {
            return math(call, numbers);
        }
        return MethodType.methodType(owner).hasWrappers() ? ofNumber(call, arguments, numbers) : null;
    }

    static Value optional(Value content) {
        return Value.Instance.of(Optional.class, "value", content);
    }

    /** Boxes, unboxes or widens a value, as a lambda's class does between its interface and its body. */
    Value adapt(Value value, ClassDesc from, ClassDesc to) {
        if (!to.isPrimitive()) {
            return from.isPrimitive() ? box(Members.resolve(from, Object.class), value) : value;
        }
        Value number = from.isPrimitive()
                ? value
                : reading.each(value, boxed -> {
                    if (boxed instanceof Value.Instance instance && Members.isJdk(instance.type)) {
                        return instance.fields.getOrDefault("value", boxed);
                    }
                    throw Value.unusable(boxed);
                });
        return new Value.Primitive(
                graph.convert(Value.node(number), TypeKind.from(to).asLoadable()));
    }

    private @Nullable Value math(Call call, List<Node> numbers) {
        Op op = LANEWISE.get(call.name());
        if (op != null) {
            return new Value.Primitive(graph.apply(op, numbers.toArray(new Node[0])));
        }
        return numbers.getFirst().isWhole() || PLAIN.contains(call.name())
                ? null
                : new Value.Primitive(reading.calls.pure(call.owner(), call.name(), numbers));
    }

    private @Nullable Value ofNumber(Call call, List<Value> arguments, List<Node> numbers) {
        Node first = numbers.getFirst();
        Node last = numbers.getLast();
        return switch (call.name()) {
            case "valueOf" -> box(call.owner(), arguments.getFirst());
            case "floatToRawIntBits", "intBitsToFloat", "doubleToRawLongBits", "longBitsToDouble" ->
                new Value.Primitive(
                        graph.reinterpret(first, TypeKind.from(call.type().returnType())));
            case "rotateLeft" -> last.varies() ? null : new Value.Primitive(graph.apply(Op.ROTATE, first, last));
            case "divideUnsigned", "remainderUnsigned" ->
                call.owner() == Integer.class ? reading.calls.invoke(call.on(UnsignedInts.class), arguments) : null;
            case "compress", "expand", "floatToFloat16", "float16ToFloat" ->
                new Value.Primitive(reading.calls.pure(call.owner(), call.name(), numbers));
            default -> null;
        };
    }

    private @Nullable Value onObject(Call call, List<Value> arguments) {
        Value receiver = arguments.getFirst();
        Class<?> owner = call.owner();
        boolean alone = arguments.size() == 1;
        if (call.name().equals(ConstantDescs.INIT_NAME)) {
            return Members.isJdk(owner) && alone ? Value.Given.VOID : null;
        }
        if (receiver instanceof Value.EnumValue constant) {
            return onEnum(call, constant, arguments);
        }
        if (owner.isArray() && call.name().equals("clone") && receiver instanceof Value.Reference array) {
            // As in an enum's values(). Lifted code writes no array of objects, so the copy would stay the same.
            return owner.getComponentType().isEnum() ? array : null;
        }
        return Members.isJdk(owner) && Collection.class.isAssignableFrom(owner) ? onList(call, arguments) : null;
    }

    private @Nullable Value onEnum(Call call, Value.EnumValue constant, List<Value> arguments) {
        String method = call.name().concat(call.type().descriptorString());
        return switch (method) {
            case "ordinal()I" -> {
                reading.calls.lastOrdinal = constant;
                yield new Value.Primitive(constant.ordinal());
            }
            case "equals(Ljava/lang/Object;)Z" ->
                new Value.Primitive(graph.flag(reading.heap.areSame(constant, arguments.getLast())));
            case "compareTo(Ljava/lang/Enum;)I" -> {
                if (!(arguments.getLast() instanceof Value.EnumValue other) || other.type() != constant.type()) {
                    throw call.cannotFollow();
                }
                reading.heap.requireNonNull(other);
                yield new Value.Primitive(graph.apply(Op.SUB, constant.ordinal(), other.ordinal()));
            }
            default -> null;
        };
    }

    private Value onList(Call call, List<Value> arguments) {
        Value list = arguments.getFirst();
        return switch (call.name()) {
            case "size" -> new Value.Primitive(size(list));
            case "isEmpty" -> new Value.Primitive(graph.flag(graph.isZero(size(list))));
            case "get" -> reading.arrays.read(list, Value.node(arguments.getLast()), TypeKind.REFERENCE);
            case "getFirst" -> reading.arrays.read(list, graph.integer(0), TypeKind.REFERENCE);
            case "iterator" -> new Value.ListCursor(list, graph.integer(0));
            default -> throw call.cannotFollow();
        };
    }

    private Node size(Value list) {
        return list == Value.Given.EMPTY_LIST ? graph.integer(0) : reading.arrays.length(list);
    }

    private static Value box(Class<?> type, Value number) {
        return Value.Instance.of(MethodType.methodType(type).wrap().returnType(), "value", number);
    }
}
