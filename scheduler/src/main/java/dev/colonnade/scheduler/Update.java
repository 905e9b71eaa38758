package dev.colonnade.scheduler;

import java.io.Serializable;

/**
 * The bodies of {@code update} systems: pure functions from an entity's components to the new value of the first.
 * They are {@link Serializable} only so that a lambda's code can be found and compiled to SIMD; none is ever stored.
 */
public final class Update {
    private Update() {}

    /** Computes a component from itself. */
    @FunctionalInterface
    public interface Of1<A> extends Serializable {
        /** Returns the new value. */
        A apply(A a, Tick tick);
    }

    /** Computes a component from itself and one other. */
    @FunctionalInterface
    public interface Of2<A, B> extends Serializable {
        /** Returns the new value of the first. */
        A apply(A a, B b, Tick tick);
    }

    /** Computes a component from itself and two others. */
    @FunctionalInterface
    public interface Of3<A, B, C> extends Serializable {
        /** Returns the new value of the first. */
        A apply(A a, B b, C c, Tick tick);
    }
}
