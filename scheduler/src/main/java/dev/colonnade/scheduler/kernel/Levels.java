package dev.colonnade.scheduler.kernel;

import dev.colonnade.scheduler.graph.Node;
import dev.colonnade.scheduler.graph.Op;
import dev.colonnade.scheduler.graph.Program;
import java.lang.classfile.TypeKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Decides which nodes may share a stage. Lane arithmetic goes on the even levels, and on the odd ones what interrupts
 * it: lookups, loops and, between vector stages, whatever has no vector form.
 */
final class Levels {
    /** From this many operations on, twice the lanes outweigh handing values on through scratch columns. */
    private static final int WORTH_A_STAGE = 24;

    private final boolean vectors;

    Levels(boolean vectors) {
        this.vectors = vectors;
    }

    /** Returns nodes, which are given each after its inputs, in groups that run one after another. */
    List<List<Node>> sort(List<Node> nodes) {
        return byWidth(levels(nodes));
    }

    /** Puts what interrupts the lanes as early as it can go, and lane arithmetic as late, which spares scratch columns. */
    private List<List<Node>> levels(List<Node> nodes) {
        Map<Node, Integer> level = new HashMap<>();
        int last = 0;
        for (Node node : nodes) {
            int after = 0;
            for (Node input : needs(node)) {
                after = Math.max(after, level.getOrDefault(input, 0));
            }
            boolean takesNoStage = node.op() == Op.RESULT || (!node.varies() && node.op() != Op.LOOP);
            level.put(node, takesNoStage ? after : isLaneArithmetic(node) ? after + (after & 1) : after | 1);
            last = Math.max(last, level.getOrDefault(node, 0));
        }
        last += last & 1;
        Map<Node, Integer> latest = new HashMap<>();
        for (Node node : nodes.reversed()) {
            int own = isLaneArithmetic(node) ? latest.getOrDefault(node, last) : level.getOrDefault(node, 0);
            level.put(node, own);
            for (Node input : needs(node)) {
                latest.put(input, Math.min(latest.getOrDefault(input, last), own & ~1));
            }
        }
        List<List<Node>> levels = new ArrayList<>();
        for (int i = 0; i <= last; i++) {
            levels.add(new ArrayList<>());
        }
        for (Node node : nodes) {
            levels.get(level.getOrDefault(node, 0)).add(node);
        }
        return levels;
    }

    /** Keeps long stretches of narrow arithmetic, before and after the wide, in stages of their own, with all the lanes. */
    private List<List<Node>> byWidth(List<List<Node>> levels) {
        List<List<Node>> parts = new ArrayList<>();
        for (int i = 0; i < levels.size(); i++) {
            List<Node> level = levels.get(i);
            if (!vectors || i % 2 == 1) {
                parts.add(level);
                continue;
            }
            Set<Node> afterWide = new HashSet<>();
            Set<Node> beforeWide = new HashSet<>();
            for (Node node : level) {
                if (VectorEmitter.isWide(node) || !Collections.disjoint(node.inputs(), afterWide)) {
                    afterWide.add(node);
                }
            }
            for (Node node : level.reversed()) {
                if (VectorEmitter.isWide(node) || beforeWide.contains(node)) {
                    beforeWide.add(node);
                    beforeWide.addAll(node.inputs());
                }
            }
            List<Node> rest = new ArrayList<>(level);
            List<Node> first = take(rest, node -> !afterWide.isEmpty() && !afterWide.contains(node));
            List<Node> last = take(rest, node -> !afterWide.isEmpty() && node.varies() && !beforeWide.contains(node));
            parts.addAll(List.of(first, rest, last));
        }
        return parts;
    }

    /** Removes and returns some of a list's nodes, if they are enough for a stage. */
    private static List<Node> take(List<Node> nodes, Predicate<Node> wanted) {
        List<Node> some = nodes.stream().filter(wanted).toList();
        if (some.stream().filter(Node::varies).count() < WORTH_A_STAGE) {
            return List.of();
        }
        nodes.removeAll(new HashSet<>(some));
        return some;
    }

    /** A loop needs all that its body reads from outside. */
    private static List<Node> needs(Node node) {
        return node.op().isLoop() ? Program.closure(node.inputs()) : node.inputs();
    }

    boolean isLaneArithmetic(Node node) {
        Op op = node.op();
        if (!node.varies() || op.isLoop() || op == Op.RESULT || op.isLookup()) {
            return false;
        }
        return !vectors
                || ((op.isArithmetic() || op == Op.STORE || op == Op.COPY)
                        && node.inputs().getLast().kind() != TypeKind.REFERENCE);
    }
}
