package dev.colonnade.scheduler;

import dev.colonnade.core.Entity;
import java.io.Serializable;

/**
 * The bodies of {@code forEach} systems, which are called once per entity. They are {@link Serializable} only so that a
 * lambda's code can be found and its loop fitted to it; none is ever stored.
 */
public final class ForEach {
    private ForEach() {}

    /** Handles an entity. */
    @FunctionalInterface
    public interface Of0 extends Serializable {
        /** Handles one entity. */
        void visit(Entity entity, Frame frame);
    }

    /** Handles an entity and one of its components. */
    @FunctionalInterface
    public interface Of1<A> extends Serializable {
        /** Handles one entity. */
        void visit(Entity entity, A a, Frame frame);
    }

    /** Handles an entity and two of its components. */
    @FunctionalInterface
    public interface Of2<A, B> extends Serializable {
        /** Handles one entity. */
        void visit(Entity entity, A a, B b, Frame frame);
    }

    /** Handles an entity and three of its components. */
    @FunctionalInterface
    public interface Of3<A, B, C> extends Serializable {
        /** Handles one entity. */
        void visit(Entity entity, A a, B b, C c, Frame frame);
    }
}
