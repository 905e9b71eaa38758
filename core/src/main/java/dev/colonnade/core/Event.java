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
     * Lets a reader that is switched off or paused lose the oldest events quietly, once it is this many behind. Without
     * this setting it may fall 65,536 behind, and after a loss its next run fails with {@link CoreError#EVENTS_LOST}.
     * Events of the current and the previous frame, and those that wait for a fixed step, are always kept.
     */
    Event<T> withCapacity(int events);

    /** Returns how many events a reader may fall behind. */
    int capacity();
}
