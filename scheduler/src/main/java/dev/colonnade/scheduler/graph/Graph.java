package dev.colonnade.scheduler.graph;

import static java.lang.classfile.TypeKind.BOOLEAN;
import static java.lang.classfile.TypeKind.DOUBLE;
import static java.lang.classfile.TypeKind.FLOAT;
import static java.lang.classfile.TypeKind.INT;
import static java.lang.classfile.TypeKind.LONG;
import static java.lang.classfile.TypeKind.REFERENCE;

import java.lang.classfile.TypeKind;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes nodes, shares equal ones, folds constants and simplifies masks. No rewrite here changes a result's bits. */
public final class Graph {
    private final Map<Node.Shape, Node> nodes = new HashMap<>();
    private final Node always = constant(BOOLEAN, 1);
    private final Node never = constant(BOOLEAN, 0);

    /** Returns a node as it is described, with no simplification. */
    public Node node(Op op, TypeKind kind, Object detail, Node... inputs) {
        Node.Shape shape = new Node.Shape(op, kind, List.of(inputs), detail);
        Node node = nodes.get(shape);
        if (node == null) {
            node = new Node(nodes.size(), shape);
            nodes.put(shape, node);
        }
        return node;
    }

    /** Returns a node like another, of any graph, with other inputs. */
    public Node copy(Node node, Node... inputs) {
        Node copy = switch (node.op()) {
            case CONVERT -> convert(inputs[0], node.kind());
            case REINTERPRET -> reinterpret(inputs[0], node.kind());
            case EQ, LT, LE -> compare(node.op(), inputs[0], inputs[1]);
            case NOT -> not(inputs[0]);
            case SELECT -> select(inputs[0], inputs[1], inputs[2]);
            default -> {
                if (!node.op().isArithmetic()) {
                    yield node(node.op(), node.kind(), node.detail(), inputs);
                }
                yield node.kind() != BOOLEAN
                        ? apply(node.op(), inputs)
                        : node.op() == Op.AND ? and(inputs[0], inputs[1]) : or(inputs[0], inputs[1]);
            }
        };
        return copy.isWhole() ? assume(copy, node.low, node.high) : copy;
    }

    /** Returns a primitive, given in the form that {@link Arithmetic} uses. */
    public Node constant(TypeKind kind, long bits) {
        return node(Op.CONSTANT, kind, bits);
    }

    public Node integer(int value) {
        return constant(INT, value);
    }

    public Node reference(@Nullable Object value) {
        return node(Op.CONSTANT, REFERENCE, value == null ? Node.NULL : value);
    }

    /** Returns zero, false or null. */
    public Node zero(TypeKind kind) {
        return kind == REFERENCE ? reference(null) : constant(kind, 0);
    }

    public Node mask(boolean value) {
        return value ? always : never;
    }

    /** Returns a whole number, having noted a range that it is known to lie in. */
    public Node assume(Node number, long low, long high) {
        Bounds.narrow(number, Math.max(low, number.low), Math.min(high, number.high));
        return number;
    }

    /** Returns an operation whose result has the kind of its first input. */
    public Node apply(Op op, Node... inputs) {
        Node a = inputs[0];
        Node b = inputs[inputs.length - 1];
        if (a.isWhole() && inputs.length == 2) {
            if (b.isConstant() && isIdentity(op, b.bits())) {
                return a;
            }
            if (a.isConstant() && a.bits() == 0 && (op == Op.ADD || op == Op.OR || op == Op.XOR)) {
                return b;
            }
            if (op == Op.SHR && a.low >= 0 && b.isConstant() && a.high >> (b.bits() & 31) == 0) {
                return constant(a.kind(), 0);
            }
            // Math has no clamp for ints, so javac widens them. Undoing that keeps twice as many lanes.
            if ((op == Op.MIN || op == Op.MAX) && isWidenedInt(a) && isWidenedInt(b)) {
                return convert(apply(op, convert(a, INT), convert(b, INT)), LONG);
            }
        }
        return fold(op, a.kind(), inputs);
    }

    /** Returns an operation on a whole number and a literal. */
    public Node apply(Op op, Node left, int right) {
        boolean shift = op == Op.SHL || op == Op.SHR || op == Op.USHR;
        return apply(op, left, constant(shift ? INT : left.kind(), right));
    }

    /** Returns the result of a pure static method, which need only be right where a mask holds. */
    public Node call(Method function, Node where, List<Node> arguments) {
        TypeKind kind = TypeKind.from(function.getReturnType()).asLoadable();
        Node[] inputs = new Node[arguments.size() + 1];
        boolean varies = false;
        for (int i = 0; i < arguments.size(); i++) {
            inputs[i + 1] = arguments.get(i);
            varies |= arguments.get(i).varies();
        }
        inputs[0] = varies ? where : always;
        return node(Op.CALL, kind, function, inputs);
    }

    /** Returns Java's cast of a number to any primitive kind but boolean. */
    public Node convert(Node value, TypeKind to) {
        if (to == TypeKind.BYTE || to == TypeKind.SHORT) {
            int unused = Integer.SIZE - Byte.SIZE * Column.widthOf(to);
            return apply(Op.SHR, apply(Op.SHL, convert(value, INT), unused), unused);
        }
        if (to == TypeKind.CHAR) {
            return apply(Op.AND, convert(value, INT), 0xFFFF);
        }
        if (value.kind() == to) {
            return value;
        }
        if (isWidened(value)) {
            return convert(value.input(0), to);
        }
        if (to == INT && value.op() == Op.HANDLE) {
            return value.input(0);
        }
        // A float's root, rounded to double and then to float, is its root rounded to float.
        if (to == FLOAT && value.op() == Op.SQRT && isWidened(value.input(0))) {
            return apply(Op.SQRT, value.input(0).input(0));
        }
        return fold(Op.CONVERT, to, value);
    }

    public Node reinterpret(Node value, TypeKind to) {
        if (value.kind() == to) {
            return value;
        }
        return value.op() == Op.REINTERPRET ? value.input(0) : fold(Op.REINTERPRET, to, value);
    }

    public Node compare(Op op, Node left, Node right) {
        if (left.kind() == REFERENCE) {
            boolean decided = left == right || (left.isConstant() && right.isConstant());
            return decided ? mask(left == right) : node(op, BOOLEAN, op, left, right);
        }
        if (!left.isWhole()) {
            return fold(op, BOOLEAN, left, right);
        }
        if (op == Op.LE) {
            return not(compare(Op.LT, right, left));
        }
        if (left == right || left.high < right.low || left.low > right.high) {
            return mask(op == Op.EQ ? left == right : left.high < right.low);
        }
        if (op == Op.LT && left.low >= right.high) {
            return never;
        }
        // A boolean that came from a mask turns back into that mask.
        if (right.isConstant() && left.op() == Op.SELECT && left.input(1).isConstant()) {
            return select(left.input(0), compare(op, left.input(1), right), compare(op, left.input(2), right));
        }
        return fold(op, BOOLEAN, left, right);
    }

    /** Returns a mask as a Java boolean. */
    public Node flag(Node mask) {
        return select(mask, integer(1), integer(0));
    }

    /** Returns where a whole number is zero. */
    public Node isZero(Node number) {
        return compare(Op.EQ, number, constant(number.kind(), 0));
    }

    public Node isNegative(Node number) {
        return compare(Op.LT, number, constant(number.kind(), 0));
    }

    public Node not(Node mask) {
        return mask.op() == Op.NOT ? mask.input(0) : fold(Op.NOT, BOOLEAN, mask);
    }

    public Node and(Node a, Node b) {
        return join(Op.AND, always, a, b);
    }

    public Node or(Node a, Node b) {
        // The two ways in which x && y fails add up to one mask.
        if (b.op() == Op.AND && areOpposite(a, b.input(0))) {
            return or(a, b.input(1));
        }
        if (a.op() == Op.AND && areOpposite(b, a.input(0))) {
            return or(b, a.input(1));
        }
        return join(Op.OR, never, a, b);
    }

    public Node select(Node mask, Node then, Node otherwise) {
        if (then == otherwise || mask.isConstant()) {
            return mask == always ? then : otherwise;
        }
        if (then.kind() == BOOLEAN) {
            return then == always ? or(mask, otherwise) : or(and(mask, then), and(not(mask), otherwise));
        }
        if (mask.op() == Op.NOT) {
            return select(mask.input(0), otherwise, then);
        }
        return node(Op.SELECT, then.kind(), Op.SELECT, mask, then, otherwise);
    }

    /** Returns whether a number is a float cast to a double, or an int cast to a long, which loses nothing. */
    public static boolean isWidened(Node number) {
        if (number.op() != Op.CONVERT) {
            return false;
        }
        TypeKind from = number.input(0).kind();
        return (from == FLOAT && number.kind() == DOUBLE) || (from == INT && number.kind() == LONG);
    }

    private static boolean isWidenedInt(Node number) {
        return number.kind() == LONG
                && (isWidened(number) || (number.isConstant() && (int) number.bits() == number.bits()));
    }

    private static boolean isIdentity(Op op, long right) {
        return switch (op) {
            case ADD, SUB, OR, XOR, SHL, SHR, USHR, ROTATE -> right == 0;
            case MUL, DIV -> right == 1;
            case AND -> right == -1;
            default -> false;
        };
    }

    private static boolean areOpposite(Node a, Node b) {
        return (a.op() == Op.NOT && a.input(0) == b) || (b.op() == Op.NOT && b.input(0) == a);
    }

    private Node join(Op op, Node identity, Node a, Node b) {
        if (a == identity || a == b) {
            return b;
        }
        if (b == identity) {
            return a;
        }
        return a.isConstant() || b.isConstant() || areOpposite(a, b) ? not(identity) : node(op, BOOLEAN, op, a, b);
    }

    private Node fold(Op op, TypeKind kind, Node... inputs) {
        long[] bits = new long[3];
        for (int i = 0; i < inputs.length; i++) {
            if (!inputs[i].isConstant()) {
                return node(op, kind, op, inputs);
            }
            bits[i] = inputs[i].bits();
        }
        return constant(kind, Arithmetic.apply(op, inputs[0].kind(), kind, bits[0], bits[1], bits[2]));
    }
}
