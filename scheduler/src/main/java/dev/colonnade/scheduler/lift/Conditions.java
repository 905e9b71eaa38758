package dev.colonnade.scheduler.lift;

import java.lang.classfile.Opcode;

/** Turns the test of a conditional jump into a mask. */
final class Conditions {
    private Conditions() {}

    /** Takes a jump's operands off the stack, and returns where it is taken. */
    static Node pop(Reading reading, Opcode opcode, Branch branch) {
        Graph graph = reading.graph();
        Value top = branch.pop();
        return switch (opcode) {
            case IFNULL, IFNONNULL -> {
                reading.heap().requireNonNull(top);
                yield graph.mask(opcode == Opcode.IFNONNULL);
            }
            case IF_ACMPEQ -> reading.heap().same(branch.pop(), top);
            case IF_ACMPNE -> graph.not(reading.heap().same(branch.pop(), top));
            case IFEQ, IFNE, IFLT, IFLE, IFGT, IFGE ->
                test(
                        graph,
                        opcode,
                        top instanceof Value.Ordering ordering
                                ? ordering
                                : new Value.Ordering((Node) top, graph.integer(0), true));
            default -> test(graph, opcode, new Value.Ordering(branch.popNode(), (Node) top, true));
        };
    }

    // A comparison of nodes is false for NaN, so a test that NaN passes is the negation of the opposite test.
    private static Node test(Graph graph, Opcode opcode, Value.Ordering ordering) {
        Node left = ordering.left();
        Node right = ordering.right();
        boolean nanIsGreater = ordering.nanIsGreater();
        Node less = nanIsGreater ? graph.compare(Op.LT, left, right) : graph.not(graph.compare(Op.LE, right, left));
        Node atMost = nanIsGreater ? graph.compare(Op.LE, left, right) : graph.not(graph.compare(Op.LT, right, left));
        return switch (opcode) {
            case IFEQ, IF_ICMPEQ -> graph.compare(Op.EQ, left, right);
            case IFNE, IF_ICMPNE -> graph.not(graph.compare(Op.EQ, left, right));
            case IFLT, IF_ICMPLT -> less;
            case IFGE, IF_ICMPGE -> graph.not(less);
            case IFLE, IF_ICMPLE -> atMost;
            default -> graph.not(atMost);
        };
    }
}
