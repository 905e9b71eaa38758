package dev.colonnade.scheduler.graph;

import org.jspecify.annotations.Nullable;

/** A loop whose number of passes is the same for every row. */
public final class Loop {
    /** The loop around this one. */
    final @Nullable Loop outer;

    final int depth;

    public Loop(@Nullable Loop outer) {
        this.outer = outer;
        this.depth = outer == null ? 1 : outer.depth + 1;
    }
}
