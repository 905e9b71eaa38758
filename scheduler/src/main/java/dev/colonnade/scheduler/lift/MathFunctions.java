package dev.colonnade.scheduler.lift;

import java.lang.classfile.TypeKind;
import java.lang.constant.MethodTypeDesc;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The methods of {@link Math} that become nodes instead of being inlined. */
final class MathFunctions {
    private static final Map<String, Op> LANEWISE =
            Map.of("min", Op.MIN, "max", Op.MAX, "abs", Op.ABS, "sqrt", Op.SQRT, "fma", Op.FMA);

    private MathFunctions() {}

    /** Returns the result of a call, or null if the method's code should be inlined. */
    static @Nullable Node apply(Graph graph, String name, MethodTypeDesc type, List<Value> arguments) {
        List<Node> inputs = arguments.stream().map(Node.class::cast).toList();
        TypeKind result = TypeKind.from(type.returnType());
        Op op = LANEWISE.get(name);
        if (op != null) {
            return graph.apply(op, inputs.toArray(Node[]::new));
        }
        if (name.equals("clamp")) {
            return clamp(graph, inputs.get(0), inputs.get(1), inputs.get(2));
        }
        if (inputs.isEmpty()) {
            throw Members.cannotFollow(Math.class, name);
        }
        // The JVM replaces the code of many floating-point functions with its own, which rounds differently.
        TypeKind first = inputs.getFirst().kind();
        boolean floating = first == TypeKind.FLOAT || first == TypeKind.DOUBLE;
        return floating && !name.equals("toRadians") && !name.equals("toDegrees")
                ? graph.node(Op.CALL, result, inputs, name)
                : null;
    }

    private static Node clamp(Graph graph, Node value, Node low, Node high) {
        if (!low.isConstant() || !high.isConstant() || !areOrdered(low.number(), high.number())) {
            throw new Refusal("calls Math.clamp, which can throw unless its bounds are constants in order;"
                    + " Math.min and Math.max cannot");
        }
        // There is no clamp for ints, so javac widens them. Undoing that keeps twice as many lanes.
        boolean widenedInt = low.kind() == TypeKind.INT
                && value.op() == Op.CONVERT
                && value.input(0).kind() == TypeKind.INT;
        Node raised = graph.apply(Op.MAX, widenedInt ? value.input(0) : value, low.number());
        return graph.convert(graph.apply(Op.MIN, raised, high.number()), low.kind());
    }

    private static boolean areOrdered(Number low, Number high) {
        if (low instanceof Integer || low instanceof Long) {
            return low.longValue() <= high.longValue();
        }
        return !Double.isNaN(high.doubleValue()) && Double.compare(low.doubleValue(), high.doubleValue()) <= 0;
    }
}
