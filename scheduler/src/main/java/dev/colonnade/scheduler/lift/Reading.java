package dev.colonnade.scheduler.lift;

/** What the methods that make up one lambda share while they are read. */
final class Reading {
    // Bounds the time that a lambda with a huge tree of calls takes to be refused.
    private static final int MAX_INSTRUCTIONS = 50_000;

    private final Graph graph;
    private final Heap heap;
    private final Calls calls;
    private int instructions;

    /** How many random numbers the row has drawn on the path being read. */
    Node draws;

    Reading(Site start, Column entityIndex) {
        this.graph = new Graph(start);
        this.heap = new Heap(graph);
        this.draws = graph.integer(0);
        this.calls = new Calls(this, entityIndex);
    }

    Graph graph() {
        return graph;
    }

    Heap heap() {
        return heap;
    }

    Calls calls() {
        return calls;
    }

    void countInstruction() {
        if (++instructions > MAX_INSTRUCTIONS) {
            throw new Refusal("is part of more code than can be inlined");
        }
    }
}
