package dev.colonnade.scheduler;

import dev.colonnade.core.Entity;

/** The bodies of {@code forEach} systems, which are called once per entity. */
public final class ForEach {
    private ForEach() {}

    /** Handles an entity. */
    @FunctionalInterface
    public interface Of0 {
        /** Handles one entity. */
        void visit(Entity entity, Frame frame);
    }

    /** Handles an entity and one of its components. */
    @FunctionalInterface
    public interface Of1<A> {
        /** Handles one entity. */
        void visit(Entity entity, A a, Frame frame);
    }

    /** Handles an entity and two of its components. */
    @FunctionalInterface
    public interface Of2<A, B> {
        /** Handles one entity. */
        void visit(Entity entity, A a, B b, Frame frame);
    }

    /** Handles an entity and three of its components. */
    @FunctionalInterface
    public interface Of3<A, B, C> {
        /** Handles one entity. */
        void visit(Entity entity, A a, B b, C c, Frame frame);
    }
}
