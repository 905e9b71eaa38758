package dev.colonnade.core;

import dev.colonnade.core.mutation.Observers;

/** One {@linkplain World#trigger triggered} event, on its way up a hierarchy. */
public sealed interface Trigger permits Observers.Delivery {
    /** Returns the entity at which the event was triggered. */
    Entity origin();

    /** Keeps the event from going further up. The other observers still get it at this entity. */
    void stop();

    /** Receives an event at each entity that it reaches. */
    @FunctionalInterface
    interface Observer<T> {
        /** Handles the event at one entity. */
        void accept(Entity entity, T event, Trigger trigger);
    }
}
