package dev.colonnade.json.read;

import dev.colonnade.core.Link;
import dev.colonnade.core.Relation;
import dev.colonnade.json.SceneError;
import dev.colonnade.json.text.Node;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Checks a scene's edges and links while their lines are known. A prefab would refuse most of these faults only at its
 * spawn, and would let the last of two equal links win. An end is a {@link References#identity}.
 */
final class Connections {
    private record Edge(Object target, Node written) {}

    private final Map<Relation, Map<Object, Edge>> edges = new LinkedHashMap<>();
    private final Map<List<Object>, Node> links = new HashMap<>();

    void addEdge(Relation relation, Object source, Object target, Node written) {
        refuseLoop(source, target, written);
        Edge earlier =
                edges.computeIfAbsent(relation, _ -> new LinkedHashMap<>()).put(source, new Edge(target, written));
        if (earlier != null) {
            throw written.fault(
                    SceneError.BAD_SCENE,
                    "The entity has another edge of '" + relation.name() + "' in line "
                            + earlier.written().line() + ".",
                    "Keep one. For many targets, use links.");
        }
    }

    void addLink(Link<?> link, Object source, Object target, Node written) {
        refuseLoop(source, target, written);
        Node earlier = links.put(List.of(link, source, target), written);
        if (earlier != null) {
            throw written.fault(
                    SceneError.BAD_SCENE,
                    "This link is also in line " + earlier.line() + ".",
                    link.isDirected() ? "Keep one." : "Write an undirected link once, at either end.");
        }
        if (!link.isDirected()) {
            links.put(List.of(link, target, source), written);
        }
    }

    void refuseCycles() {
        edges.forEach((relation, parents) -> {
            if (relation.isHierarchy()) {
                refuseCycles(relation, parents);
            }
        });
    }

    private static void refuseCycles(Relation hierarchy, Map<Object, Edge> parents) {
        Map<Object, Object> reachedFrom = new HashMap<>();
        for (Object start : parents.keySet()) {
            if (reachedFrom.putIfAbsent(start, start) != null) {
                continue;
            }
            for (Edge up = parents.get(start); up != null; up = parents.get(up.target())) {
                Object earlier = reachedFrom.putIfAbsent(up.target(), start);
                if (start.equals(earlier)) {
                    throw up.written()
                            .fault(
                                    SceneError.BAD_SCENE,
                                    "This makes an entity its own ancestor in '" + hierarchy.name() + "'.",
                                    "Remove one edge of the cycle.");
                }
                if (earlier != null) {
                    break;
                }
            }
        }
    }

    private static void refuseLoop(Object source, Object target, Node written) {
        if (source.equals(target)) {
            throw written.fault(SceneError.BAD_SCENE, "The entity points at itself.", "Name another entity.");
        }
    }
}
