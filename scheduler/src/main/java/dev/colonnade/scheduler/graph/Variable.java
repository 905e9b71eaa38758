package dev.colonnade.scheduler.graph;

import org.jspecify.annotations.Nullable;

/** Keeps a node apart from all others, and says what its inputs cannot: where it is computed, and whether per row. */
public final class Variable {
    final @Nullable Loop scope;
    final boolean varies;

    public Variable(@Nullable Loop scope, boolean varies) {
        this.scope = scope;
        this.varies = varies;
    }
}
