package dev.colonnade.scheduler.graph;

import org.jspecify.annotations.Nullable;

/** A loop whose number of passes is the same for every row, or that of a {@link Walk}. */
public final class Loop {
    /** The loop around this one. */
    final @Nullable Loop outer;

    final int depth;

    /** What it walks, if it is a walk. */
    public final Walk.@Nullable Kind walks;

    public Loop(@Nullable Loop outer, Walk.@Nullable Kind walks) {
        this.outer = outer;
        this.depth = outer == null ? 1 : outer.depth + 1;
        this.walks = walks;
    }
}
