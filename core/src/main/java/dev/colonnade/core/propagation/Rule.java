package dev.colonnade.core.propagation;

import dev.colonnade.core.loop.Callback;
import dev.colonnade.core.loop.RowLoop;
import dev.colonnade.core.pass.ChunkKernel;
import org.jspecify.annotations.Nullable;

/** One of a propagation's two functions. It runs as an update of a batch's global values, which start as the parents'. */
public final class Rule {
    public final Class<?> functionalInterface;
    public final Object function;

    /** What runs in place of the function, if anything. */
    public @Nullable ChunkKernel kernel;

    final RowLoop loop;

    Rule(Class<?> functionalInterface, Object function, BatchFormat format) {
        this.functionalInterface = functionalInterface;
        this.function = function;
        Callback callback = Callback.of(functionalInterface, Callback.Style.UPDATE);
        this.loop = RowLoop.of(function, callback, format.parameters, format.optional, format.validated);
    }

    boolean mayThrow() {
        return kernel == null || !kernel.isSafe();
    }
}
