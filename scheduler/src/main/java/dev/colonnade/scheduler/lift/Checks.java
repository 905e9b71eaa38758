package dev.colonnade.scheduler.lift;

import java.lang.classfile.TypeKind;
import java.util.List;

/** The checks on a finished graph. What is the same for every row is computed as a scalar, and so always passes. */
final class Checks {
    // Beyond this the JIT runs out of room to inline the Vector API, and every operation allocates.
    private static final int MAX_OPERATIONS = 500;

    private Checks() {}

    static void requireVectorForm(Graph graph, Program program) {
        List<Node> varying = program.nodes().stream().filter(Node::varies).toList();
        for (Node node : varying) {
            boolean floating = node.kind() == TypeKind.FLOAT || node.kind() == TypeKind.DOUBLE;
            if (node.op() == Op.CALL || (node.op() == Op.REM && floating)) {
                graph.moveTo(node.site());
                String operation = node.op() == Op.CALL ? "Math." + node.function() : "a floating-point %";
                throw new Refusal(
                        "applies " + operation + " to a row's values, and no vector form gives the same bits");
            }
        }
        if (varying.size() > MAX_OPERATIONS) {
            throw new Refusal("has " + varying.size() + " operations per row, and the limit is " + MAX_OPERATIONS);
        }
    }
}
