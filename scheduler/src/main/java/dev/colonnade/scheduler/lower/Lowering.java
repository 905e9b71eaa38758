package dev.colonnade.scheduler.lower;

import static java.lang.classfile.TypeKind.DOUBLE;
import static java.lang.classfile.TypeKind.FLOAT;
import static java.lang.classfile.TypeKind.INT;
import static java.lang.classfile.TypeKind.LONG;

import dev.colonnade.scheduler.graph.Graph;
import dev.colonnade.scheduler.graph.Initialisation;
import dev.colonnade.scheduler.graph.Node;
import dev.colonnade.scheduler.graph.Op;
import dev.colonnade.scheduler.graph.Program;
import dev.colonnade.scheduler.graph.Source;
import dev.colonnade.scheduler.lift.Lifter;
import java.lang.classfile.TypeKind;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Replaces the nodes that have no vector instruction by their twins in this package, which are plain Java and are
 * lifted like any other code. The calls that remain become scalar stages.
 */
public final class Lowering {
    private static final Set<String> TO_WHOLE = Set.of("floor", "ceil", "rint");
    private static final Set<String> ROUNDED_TO_FLOAT = Set.of("sin", "cos", "exp", "log");

    private final Graph graph = new Graph();

    private Lowering() {}

    /** Returns a program with the same results, for vectors that hold so many longs. */
    public static Program forVectors(Program program, int wideLanes) {
        Program lowered = program.rewrite(new Lowering()::lower);
        return wideLanes > 2 ? lowered : lowered.rewrite(new Lowering()::avoidWideMasks);
    }

    private Node avoidWideMasks(Node original, Node[] inputs) {
        Node node = graph.copy(original, inputs);
        if (!node.varies()
                || node.isOrdered()
                || !node.op().isArithmetic()
                || node.inputs().getLast().kind().slotSize() < 2) {
            return node;
        }
        return switch (node.op()) {
            case SELECT -> twin(WideMasks.class, "select", graph.flag(node.input(0)), node.input(1), node.input(2));
            case EQ, LT, LE -> {
                String name = node.op().name().toLowerCase(Locale.ROOT);
                yield graph.not(graph.isZero(twin(WideMasks.class, name, node.input(0), node.input(1))));
            }
            default -> node;
        };
    }

    private Node lower(Node original, Node[] inputs) {
        if (original.detail() instanceof Source.Initialised(Class<?> type) && Initialisation.isDone(type)) {
            return graph.mask(true);
        }
        Node node = graph.copy(original, inputs);
        // A copy that was simplified to one of its inputs has been lowered already, and lowering it again is harmless.
        if (!node.varies() || node.isOrdered()) {
            return node;
        }
        return switch (node.op()) {
            case DIV -> node.isWhole() ? divide(node.input(0), node.input(1)) : node;
            case REM -> {
                Node whole = graph.apply(Op.MUL, divide(node.input(0), node.input(1)), node.input(1));
                yield graph.apply(Op.SUB, node.input(0), whole);
            }
            case ABS -> node.kind() == LONG ? twin(WholeNumbers.class, "abs", node.input(0)) : node;
            case CONVERT -> convert(node, node.input(0), node.kind());
            case CALL -> call(node);
            default -> node;
        };
    }

    private Node divide(Node x, Node divisor) {
        if (divisor.isConstant() && divisor.bits() > 0 && Long.bitCount(divisor.bits()) == 1) {
            return twin(
                    WholeNumbers.class,
                    "shiftTowardsZero",
                    x,
                    graph.integer(Long.numberOfTrailingZeros(divisor.bits())));
        }
        return twin(WholeNumbers.class, divisor.varies() ? "divide" : "divideByUniform", x, divisor);
    }

    private Node convert(Node node, Node x, TypeKind to) {
        if (x.kind() == LONG && to != INT) {
            return twin(WholeNumbers.class, to == FLOAT ? "toFloat" : "toDouble", x);
        }
        if (to == LONG && x.kind() != INT) {
            return twin(WholeNumbers.class, "toLong", graph.convert(x, DOUBLE));
        }
        if (to == FLOAT && x.op() == Op.CALL && x.detail() instanceof Method function && x.varies()) {
            if (ROUNDED_TO_FLOAT.contains(function.getName())) {
                Node strict = graph.integer(function.getDeclaringClass() == StrictMath.class ? 1 : 0);
                return Lifter.inline(
                        graph, FloatFunctions.class, function.getName(), x.input(0), List.of(x.input(1), strict));
            }
        }
        return node;
    }

    private Node call(Node node) {
        String name = ((Method) node.detail()).getName();
        List<Node> arguments = node.inputs().subList(1, node.inputs().size());
        if (TO_WHOLE.contains(name) && Graph.isWidened(arguments.getFirst())) {
            // These give a whole number that a float holds exactly, and floats have twice as many lanes.
            return graph.convert(twin(Rounding.class, name, arguments.getFirst().input(0)), DOUBLE);
        }
        return TO_WHOLE.contains(name) || name.equals("round") || name.equals("remainder")
                ? Lifter.inline(graph, Rounding.class, name, node.input(0), arguments)
                : node;
    }

    private Node twin(Class<?> owner, String name, Node... arguments) {
        return Lifter.inline(graph, owner, name, graph.mask(true), List.of(arguments));
    }
}
