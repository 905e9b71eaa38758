package dev.colonnade.scheduler.lift;

import static java.lang.classfile.TypeKind.BOOLEAN;
import static java.lang.classfile.TypeKind.INT;

import java.lang.classfile.TypeKind;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Makes nodes, shares equal ones and simplifies masks. It never rearranges arithmetic, which would change results. */
final class Graph {
    private final Map<Node.Shape, Node> nodes = new LinkedHashMap<>();
    private final Node always;
    private final Node never;
    private Site site;

    Graph(Site site) {
        this.site = site;
        this.always = constant(BOOLEAN, 1);
        this.never = constant(BOOLEAN, 0);
    }

    /** Returns the place that new nodes, and refusals, are attributed to. */
    Site site() {
        return site;
    }

    void moveTo(Site site) {
        this.site = site;
    }

    /** Returns every node, each after its inputs. */
    List<Node> nodes() {
        return List.copyOf(nodes.values());
    }

    Node node(Op op, TypeKind kind, List<Node> inputs, Object detail) {
        return nodes.computeIfAbsent(new Node.Shape(op, kind, inputs, detail), shape -> new Node(shape, site));
    }

    /** Returns an operation whose result has the kind of its first input. */
    Node apply(Op op, Node... inputs) {
        return node(op, inputs[0].kind(), List.of(inputs), op);
    }

    /** Returns an operation with a literal as its second input. */
    Node apply(Op op, Node left, Number right) {
        boolean shift = op == Op.SHL || op == Op.SHR || op == Op.USHR;
        return apply(op, left, constant(shift ? INT : left.kind(), right));
    }

    /** Returns a number, cast to a kind. */
    Node constant(TypeKind kind, Number value) {
        Object literal = switch (kind) {
            case LONG -> value.longValue();
            case FLOAT -> value.floatValue();
            case DOUBLE -> value.doubleValue();
            default -> value.intValue();
        };
        return node(Op.CONSTANT, kind, List.of(), literal);
    }

    Node integer(int value) {
        return constant(INT, value);
    }

    Node mask(boolean value) {
        return value ? always : never;
    }

    /** Returns a mask as a Java boolean. */
    Node flag(Node mask) {
        return select(mask, integer(1), integer(0));
    }

    Node convert(Node value, TypeKind to) {
        if (value.kind() == to) {
            return value;
        }
        return value.isConstant() ? constant(to, value.number()) : node(Op.CONVERT, to, List.of(value), to);
    }

    Node compare(Op op, Node left, Node right) {
        if (left.kind() == INT && right.isConstant()) {
            if (left.isConstant()) {
                int order =
                        Integer.compare(left.number().intValue(), right.number().intValue());
                return mask(op == Op.EQ ? order == 0 : op == Op.LT ? order < 0 : order <= 0);
            }
            // A boolean that came from a mask turns back into that mask.
            if (left.op() == Op.SELECT && left.input(1).isConstant()) {
                Node condition = left.input(0);
                Node otherwise = compare(op, left.input(2), right);
                return compare(op, left.input(1), right).equals(mask(true))
                        ? or(condition, otherwise)
                        : and(not(condition), otherwise);
            }
        }
        return node(op, BOOLEAN, List.of(left, right), op);
    }

    Node not(Node mask) {
        if (mask.isConstant()) {
            return mask(mask.equals(mask(false)));
        }
        return mask.op() == Op.NOT ? mask.input(0) : apply(Op.NOT, mask);
    }

    Node and(Node a, Node b) {
        return join(Op.AND, mask(true), a, b);
    }

    Node or(Node a, Node b) {
        // The two ways in which x && y fails add up to one mask.
        if (a.op() == Op.AND && a.input(0).equals(not(b))) {
            return not(and(a.input(0), not(a.input(1))));
        }
        return areBranches(a, b) ? a.input(0) : join(Op.OR, mask(false), a, b);
    }

    /** Returns whether two masks are the two outcomes of one test, made under one condition. */
    boolean areBranches(Node a, Node b) {
        return a.op() == Op.AND
                && b.op() == Op.AND
                && a.input(0).equals(b.input(0))
                && a.input(1).equals(not(b.input(1)));
    }

    Node select(Node mask, Node then, Node otherwise) {
        if (then.equals(otherwise) || mask.isConstant()) {
            return mask.equals(mask(true)) ? then : otherwise;
        }
        if (mask.op() == Op.NOT) {
            return select(mask.input(0), otherwise, then);
        }
        return node(Op.SELECT, then.kind(), List.of(mask, then, otherwise), Op.SELECT);
    }

    private Node join(Op op, Node identity, Node a, Node b) {
        if (a.equals(identity) || a.equals(b)) {
            return b;
        }
        if (b.equals(identity)) {
            return a;
        }
        return a.isConstant() || b.isConstant() || a.equals(not(b)) ? not(identity) : apply(op, a, b);
    }
}
