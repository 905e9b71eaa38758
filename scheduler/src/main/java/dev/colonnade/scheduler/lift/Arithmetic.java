package dev.colonnade.scheduler.lift;

import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;

/** Turns the JVM's operators and casts into nodes. */
final class Arithmetic {
    private Arithmetic() {}

    /** Takes an operator's operands off the stack, and returns its result. */
    static Value operate(Graph graph, Opcode opcode, Branch branch) {
        if (opcode == Opcode.ARRAYLENGTH) {
            throw new Refusal("reads an array");
        }
        Node right = branch.popNode();
        // An opcode's name is a letter for its type, then the operation.
        String operation = opcode.name().substring(1);
        if (operation.startsWith("CMP")) {
            return new Value.Ordering(branch.popNode(), right, !operation.equals("CMPL"));
        }
        Op op = Op.valueOf(operation);
        if (op == Op.NEG) {
            return right.isConstant() ? negate(graph, right) : graph.apply(op, right);
        }
        // Checked here and not on the finished graph, because a division whose result is unused can throw too.
        boolean whole = right.kind() == TypeKind.INT || right.kind() == TypeKind.LONG;
        if ((op == Op.DIV || op == Op.REM)
                && whole
                && !(right.isConstant() && right.number().longValue() != 0)) {
            throw new Refusal("divides whole numbers by something other than a non-zero constant, which can throw");
        }
        return graph.apply(op, branch.popNode(), right);
    }

    static Node cast(Graph graph, Node value, TypeKind to) {
        return switch (to) {
            case BYTE -> graph.apply(Op.SHR, graph.apply(Op.SHL, value, 24), 24);
            case SHORT -> graph.apply(Op.SHR, graph.apply(Op.SHL, value, 16), 16);
            case CHAR -> graph.apply(Op.AND, value, 0xFFFF);
            default -> graph.convert(value, to);
        };
    }

    // Keeps the bounds of clamp(x, -limit, limit) constant when the limit is an inlined argument.
    private static Node negate(Graph graph, Node constant) {
        return switch (constant.kind()) {
            case FLOAT, DOUBLE ->
                graph.constant(constant.kind(), -constant.number().doubleValue());
            default -> graph.constant(constant.kind(), -constant.number().longValue());
        };
    }
}
