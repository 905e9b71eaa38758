package dev.colonnade.core;

/** The callbacks of {@link Selection#forEach}, which get copies of an entity's components. */
public final class Visitor {
    private Visitor() {}

    /** Handles an entity and one of its components. */
    @FunctionalInterface
    public interface Of1<A> {
        /** Handles one entity. */
        void visit(Entity entity, A a);
    }

    /** Handles an entity and two of its components. */
    @FunctionalInterface
    public interface Of2<A, B> {
        /** Handles one entity. */
        void visit(Entity entity, A a, B b);
    }

    /** Handles an entity and three of its components. */
    @FunctionalInterface
    public interface Of3<A, B, C> {
        /** Handles one entity. */
        void visit(Entity entity, A a, B b, C c);
    }
}
