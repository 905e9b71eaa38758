package dev.colonnade.scheduler.run;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.World;
import dev.colonnade.memory.Failures;
import dev.colonnade.scheduler.system.Definition;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;

/** Runs a system's {@code onInitialize} and {@code onDetach} callbacks. */
final class Lifecycle {
    private Lifecycle() {}

    /** Runs the next initialiser and waits for it. One that fails stays next. */
    static void initialize(Definition definition, World world) {
        var initializer = definition.initializers.remove();
        try {
            CompletableFuture<?> result = initializer.apply(world).toCompletableFuture();
            try {
                result.get();
            } catch (InterruptedException e) {
                // The work goes on, so the next attempt waits for it instead of starting it again.
                var again = initializer;
                initializer = w -> result.isCompletedExceptionally() ? again.apply(w) : result;
                Thread.currentThread().interrupt();
                throw e;
            }
        } catch (Throwable e) {
            definition.initializers.addFirst(initializer);
            throw CallbackFailure.of(
                    "The initialiser of '" + definition.name + "'",
                    e instanceof ExecutionException && e.getCause() != null ? e.getCause() : e);
        }
    }

    /** Runs every callback, even if some throw. */
    static void detach(Definition definition, World world) {
        List<ColonnadeException> failures = new ArrayList<>();
        for (Consumer<World> callback : definition.detachers) {
            try {
                callback.accept(world);
            } catch (Throwable e) {
                failures.add(CallbackFailure.of("The onDetach callback of '" + definition.name + "'", e));
            }
        }
        Failures.throwFirst(failures);
    }
}
