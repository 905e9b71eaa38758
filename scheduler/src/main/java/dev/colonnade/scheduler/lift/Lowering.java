package dev.colonnade.scheduler.lift;

import static java.lang.classfile.TypeKind.DOUBLE;
import static java.lang.classfile.TypeKind.FLOAT;
import static java.lang.classfile.TypeKind.INT;
import static java.lang.classfile.TypeKind.LONG;

import java.lang.classfile.TypeKind;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/**
 * Rewrites the operations that common processors have no vector instruction for, and that the Vector API would
 * therefore run on boxed lanes, into others that give exactly the same bits.
 */
public final class Lowering {
    private final Graph graph = new Graph(new Site(Lowering.class, "forVectors", 0));

    private Lowering() {}

    /** Returns an equivalent program without whole-number division, or abs and floating-point casts of longs. */
    public static Program forVectors(Program program) {
        Lowering lowering = new Lowering();
        Map<Node, Node> lowered = new HashMap<>();
        Function<Node, Node> twin = node -> Objects.requireNonNull(lowered.get(node));
        for (Node node : program.nodes()) {
            lowered.put(
                    node, lowering.lower(node, node.inputs().stream().map(twin).toList()));
        }
        List<Program.Store> stores = program.stores().stream()
                .map(store -> new Program.Store(store.column(), twin.apply(store.value())))
                .toList();
        return Program.of(lowering.graph, stores, program.needs());
    }

    private Node lower(Node node, List<Node> inputs) {
        Node copy = graph.node(node.op(), node.kind(), inputs, node.detail());
        if (!node.varies() || inputs.isEmpty()) {
            return copy;
        }
        Node x = inputs.getFirst();
        TypeKind to = node.kind();
        return switch (node.op()) {
            case DIV ->
                to == INT || to == LONG ? divide(x, inputs.get(1).number().longValue()) : copy;
            case REM -> {
                Node quotient = divide(x, inputs.get(1).number().longValue());
                yield graph.apply(Op.SUB, x, graph.apply(Op.MUL, quotient, inputs.get(1)));
            }
            case ABS -> to == LONG ? graph.select(isNegative(x), negate(x), x) : copy;
            case CONVERT -> {
                if (x.kind() == LONG && to != INT) {
                    yield graph.convert(longToDouble(to == FLOAT ? roundToOdd(x) : x), to);
                }
                yield to == LONG && x.kind() != INT ? doubleToLong(graph.convert(x, DOUBLE)) : copy;
            }
            default -> copy;
        };
    }

    // Granlund and Montgomery's signed division: multiply by a scaled reciprocal and keep the high half.
    private Node divide(Node x, long divisor) {
        int bits = Column.widthOf(x.kind()) * Byte.SIZE;
        BigInteger magnitude = BigInteger.valueOf(divisor).abs();
        int log = magnitude.subtract(BigInteger.ONE).bitLength();
        Node sign = graph.apply(Op.SHR, x, bits - 1);
        Node quotient;
        if (log == 0) {
            quotient = x;
        } else if (magnitude.bitCount() == 1) {
            quotient = graph.apply(Op.SHR, add(x, graph.apply(Op.USHR, sign, bits - log)), log);
        } else {
            long reciprocal =
                    BigInteger.ONE.shiftLeft(bits - 1 + log).divide(magnitude).longValue() + 1;
            Node high = add(x, multiplyHigh(x, bits == Integer.SIZE ? (int) reciprocal : reciprocal, bits / 2));
            quotient = graph.apply(Op.SUB, graph.apply(Op.SHR, high, log - 1), sign);
        }
        return divisor < 0 ? negate(quotient) : quotient;
    }

    // Long multiplication with two digits of half a lane each.
    private Node multiplyHigh(Node x, long factor, int half) {
        long digit = (1L << half) - 1;
        Node low = graph.apply(Op.AND, x, digit);
        Node high = graph.apply(Op.SHR, x, half);
        Node carry = graph.apply(Op.USHR, times(low, factor & digit), half);
        Node first = add(times(high, factor & digit), carry);
        Node second = add(times(low, factor >> half), graph.apply(Op.AND, first, digit));
        return add(
                times(high, factor >> half), add(graph.apply(Op.SHR, first, half), graph.apply(Op.SHR, second, half)));
    }

    // Both halves convert exactly, so their sum rounds once, as the cast does.
    private Node longToDouble(Node x) {
        Node high = graph.convert(graph.convert(graph.apply(Op.SHR, x, 32), INT), DOUBLE);
        Node biasedLow = graph.convert(graph.apply(Op.XOR, graph.convert(x, INT), Integer.MIN_VALUE), DOUBLE);
        return add(times(high, 0x1p32), graph.apply(Op.ADD, biasedLow, 0x1p31));
    }

    // Folds the bits that a double would round away into one, so that going on to float does not round twice.
    private Node roundToOdd(Node x) {
        Node sticky = graph.apply(Op.ADD, graph.apply(Op.AND, x, 0x7FF), 0x7FF);
        Node folded = graph.apply(Op.AND, graph.apply(Op.OR, x, sticky), ~0x7FFL);
        Node excess = graph.apply(Op.USHR, graph.apply(Op.ADD, x, 1L << 53), 54);
        return graph.select(graph.compare(Op.EQ, excess, graph.constant(LONG, 0)), x, folded);
    }

    // Peels off three digits that each fit an int. All carry the sign, and NaN gives zeros.
    private Node doubleToLong(Node x) {
        Node rest = x;
        Node sum = graph.constant(LONG, 0);
        for (int shift = 48; shift >= 0; shift -= 24) {
            Node digit = graph.convert(times(rest, Math.scalb(1.0, -shift)), INT);
            sum = add(sum, graph.apply(Op.SHL, graph.convert(digit, LONG), shift));
            rest = graph.apply(Op.SUB, rest, times(graph.convert(digit, DOUBLE), Math.scalb(1.0, shift)));
        }
        Node tooHigh = graph.compare(Op.LE, graph.constant(DOUBLE, 0x1p63), x);
        Node tooLow = graph.compare(Op.LE, x, graph.constant(DOUBLE, -0x1p63));
        return graph.select(
                tooHigh,
                graph.constant(LONG, Long.MAX_VALUE),
                graph.select(tooLow, graph.constant(LONG, Long.MIN_VALUE), sum));
    }

    private Node isNegative(Node x) {
        return graph.compare(Op.LT, x, graph.constant(x.kind(), 0));
    }

    private Node negate(Node x) {
        return graph.apply(Op.NEG, x);
    }

    private Node add(Node a, Node b) {
        return graph.apply(Op.ADD, a, b);
    }

    private Node times(Node x, Number factor) {
        return graph.apply(Op.MUL, x, factor);
    }
}
