package dev.colonnade.states;

import dev.colonnade.core.Entity;
import dev.colonnade.scheduler.Frame;

/**
 * What an entity does in one state of a {@link Pushdown}. One object serves all entities, so their data lives in
 * components. Each callback gets the running system's frame or, outside systems, one with a {@code dt} of 0.
 */
@FunctionalInterface
public interface Behaviour<S extends Enum<S>> {
    /**
     * Runs once per run of the machine's system, while the state is on top.
     *
     * @param time the seconds that the state has been on top, this frame's {@code dt} included
     */
    Move<S> update(Entity entity, Frame frame, float time);

    /**
     * Runs when the state comes to the top.
     *
     * @param resumed whether a pop uncovered it
     * @param time the seconds that it was on top before: 0 unless it resumed
     */
    default void enter(Entity entity, Frame frame, boolean resumed, float time) {}

    /** Runs before another state is pushed over this one. It must not change the entity's stack. */
    default void suspend(Entity entity, Frame frame) {}

    /** Runs before the state is popped or replaced, or the stack removed. It must not change the entity's stack. */
    default void leave(Entity entity, Frame frame) {}
}
