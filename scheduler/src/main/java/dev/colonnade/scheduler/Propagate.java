package dev.colonnade.scheduler;

import java.io.Serializable;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * The two rules of a {@code propagate} system. They are {@link Serializable} only so that a lambda's code can be found
 * and compiled to SIMD; none is ever stored.
 */
public final class Propagate {
    private Propagate() {}

    /** Computes a root's global value from its local one. */
    @FunctionalInterface
    public interface Root<L, G> extends Function<L, G>, Serializable {}

    /** Computes an entity's global value from its parent's global value and its own local one. */
    @FunctionalInterface
    public interface Child<G, L> extends BiFunction<G, L, G>, Serializable {}
}
