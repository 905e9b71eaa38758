package dev.colonnade.scheduler.lift;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A lifted lambda. A loop computes all of a row's nodes before it stores any, since two parameters may share columns.
 *
 * @param nodes those that some store depends on, each after its inputs
 * @param stores the fields that can change
 */
public record Program(List<Node> nodes, List<Store> stores, Needs needs) {
    /** A write of the low bytes of a value to the row's cell. */
    public record Store(Column column, Node value) {}

    /** What a program must be given in order to run. */
    public static final class Needs {
        private final int columns;
        private final List<Source> sources;
        private final List<Class<?>> classes;

        Needs(int columns, List<Source> sources, List<Class<?>> classes) {
            this.columns = columns;
            this.sources = sources;
            this.classes = classes;
        }

        /** Returns the number of column offsets. */
        public int columns() {
            return columns;
        }

        /** Returns the length of {@link Uniforms#bits}. */
        public int uniforms() {
            return sources.size();
        }

        /** Returns the resources that the lambda reads. */
        public List<Class<?>> resources() {
            return sources.stream()
                    .<Class<?>>mapMulti((source, types) -> {
                        if (source instanceof Source.Resource(Class<?> type)) {
                            types.accept(type);
                        }
                    })
                    .toList();
        }

        List<Source> sources() {
            return sources;
        }

        List<Class<?>> classes() {
            return classes;
        }
    }

    /** Returns the part of a graph that the stores need. */
    static Program of(Graph graph, List<Store> stores, Needs needs) {
        Set<Node> live = new HashSet<>();
        stores.forEach(store -> live.add(store.value));
        List<Node> nodes = graph.nodes();
        for (Node node : nodes.reversed()) {
            if (live.contains(node)) {
                live.addAll(node.inputs());
            }
        }
        return new Program(nodes.stream().filter(live::contains).toList(), stores, needs);
    }
}
