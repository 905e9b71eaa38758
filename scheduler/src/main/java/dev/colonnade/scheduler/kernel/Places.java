package dev.colonnade.scheduler.kernel;

import dev.colonnade.scheduler.graph.Node;
import dev.colonnade.scheduler.graph.Op;
import dev.colonnade.scheduler.kernel.Strip.Scratch;
import java.lang.classfile.TypeKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Where one plan keeps values between stages: uniform nodes in slots, and the others in scratch columns. */
final class Places {
    /** The number of scratch columns of each of {@link Strip#KINDS}. */
    final int[] columnCounts = new int[Strip.KINDS.length];

    /** The node in each slot. */
    final List<Node> uniforms = new ArrayList<>();

    private final Map<Node, Integer> slots = new HashMap<>();
    private final Map<Node, Scratch> columns = new HashMap<>();

    /** Returns a uniform node's slot, which it gets on first use. */
    int slot(Node node) {
        Integer slot = slots.get(holder(node));
        if (slot == null) {
            slot = uniforms.size();
            uniforms.add(holder(node));
            slots.put(holder(node), slot);
        }
        return slot;
    }

    /** Returns a node's scratch column, which it gets on first use. */
    Scratch column(Node node) {
        Scratch column = columns.get(holder(node));
        if (column == null) {
            TypeKind kind =
                    (node.op() == Op.STORE ? node.input(0) : node).kind().asLoadable();
            column = new Scratch(kind, columnCounts[List.of(Strip.KINDS).indexOf(kind)]++);
            columns.put(holder(node), column);
        }
        return column;
    }

    boolean hasColumn(Node node) {
        return columns.containsKey(holder(node));
    }

    boolean hasColumns() {
        return !columns.isEmpty();
    }

    /** A loop's result is simply left where the loop carried it. */
    private static Node holder(Node node) {
        return node.op() == Op.RESULT ? node.input(1) : node;
    }
}
