package dev.colonnade.core;

import dev.colonnade.core.type.EventSpec;

/** Describes an event type: a record or an enum, stored in columns like a component. */
public sealed interface Event<T> extends Descriptor<T> permits EventSpec {
    /** Returns the default descriptor. */
    static <T> Event<T> of(Class<T> type) {
        return EventSpec.of(type);
    }

    /** Gives the type another name. */
    Event<T> named(String name);

    /**
     * Sets how many events a reader may fall behind before it loses the oldest; 65,536 by default. Events of the
     * current and the previous frame are kept however many there are.
     */
    Event<T> withCapacity(int events);

    /** Returns how many events a reader may fall behind. */
    int capacity();
}
