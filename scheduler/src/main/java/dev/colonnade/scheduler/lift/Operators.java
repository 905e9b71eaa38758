package dev.colonnade.scheduler.lift;

import dev.colonnade.scheduler.graph.Graph;
import dev.colonnade.scheduler.graph.Node;
import dev.colonnade.scheduler.graph.Op;
import java.lang.classfile.Opcode;
import java.util.List;

/** Turns the JVM's operators, and the tests of its conditional jumps, into nodes. */
final class Operators {
    private Operators() {}

    /** Takes an operator's operands off the stack, and returns its result. */
    static Value operate(Reading reading, Opcode opcode, Branch branch) {
        if (opcode == Opcode.ARRAYLENGTH) {
            return new Value.Primitive(reading.arrays.length(branch.pop()));
        }
        Node right = branch.popNode();
        // An opcode's name is a letter for its type, then the operation.
        String operation = opcode.name().substring(1);
        if (operation.startsWith("CMP")) {
            return new Value.Ordering(branch.popNode(), right, !operation.equals("CMPL"));
        }
        Op op = Op.valueOf(operation);
        return new Value.Primitive(
                op == Op.NEG ? reading.graph.apply(op, right) : binary(reading, op, branch.popNode(), right));
    }

    /** Takes a jump's operands off the stack, and returns where it is taken. */
    static Node test(Reading reading, Opcode opcode, Branch branch) {
        Graph graph = reading.graph;
        Value top = branch.pop();
        return switch (opcode) {
            case IFNULL -> reading.heap.isNull(top);
            case IFNONNULL -> graph.not(reading.heap.isNull(top));
            case IF_ACMPEQ -> reading.heap.areSame(branch.pop(), top);
            case IF_ACMPNE -> graph.not(reading.heap.areSame(branch.pop(), top));
            case IFEQ, IFNE, IFLT, IFLE, IFGT, IFGE ->
                test(
                        graph,
                        opcode,
                        top instanceof Value.Ordering ordering
                                ? ordering
                                : new Value.Ordering(Value.node(top), graph.integer(0), true));
            default -> test(graph, opcode, new Value.Ordering(branch.popNode(), Value.node(top), true));
        };
    }

    private static Node binary(Reading reading, Op op, Node left, Node right) {
        Graph graph = reading.graph;
        if (op == Op.REM && !right.isWhole()) {
            return reading.calls.pure(ScalarFunctions.class, "remainder", List.of(left, right));
        }
        if ((op != Op.DIV && op != Op.REM) || !right.isWhole()) {
            return graph.apply(op, left, right);
        }
        Node isZero = graph.isZero(right);
        reading.exits.failWhere(isZero, "divides by zero");
        return graph.apply(op, left, graph.select(isZero, graph.constant(right.kind(), 1), right));
    }

    // A comparison of nodes is false for NaN, so a test that NaN passes is the negation of the opposite test.
    private static Node test(Graph graph, Opcode opcode, Value.Ordering ordering) {
        return switch (opcode) {
            case IFEQ, IF_ICMPEQ -> graph.compare(Op.EQ, ordering.left(), ordering.right());
            case IFNE, IF_ICMPNE -> graph.not(graph.compare(Op.EQ, ordering.left(), ordering.right()));
            case IFLT, IF_ICMPLT -> isBelow(graph, ordering, Op.LT, Op.LE);
            case IFGE, IF_ICMPGE -> graph.not(isBelow(graph, ordering, Op.LT, Op.LE));
            case IFLE, IF_ICMPLE -> isBelow(graph, ordering, Op.LE, Op.LT);
            default -> graph.not(isBelow(graph, ordering, Op.LE, Op.LT));
        };
    }

    private static Node isBelow(Graph graph, Value.Ordering ordering, Op test, Op opposite) {
        return ordering.nanIsGreater()
                ? graph.compare(test, ordering.left(), ordering.right())
                : graph.not(graph.compare(opposite, ordering.right(), ordering.left()));
    }
}
