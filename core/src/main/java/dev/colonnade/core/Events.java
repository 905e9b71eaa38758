package dev.colonnade.core;

import dev.colonnade.core.event.EventReader;
import java.util.function.Consumer;

/**
 * What was published since a system last ran, in emission order. It is valid only during that system's run. A later
 * use, of an iterator too, throws {@link CoreError#EXPIRED}.
 */
public sealed interface Events<T> extends Iterable<T> permits EventReader {
    /** Returns the number of events. */
    int size();

    /** Returns whether there is no event. */
    boolean isEmpty();

    /** Returns a copy of one event, counted from 0. */
    T get(int index);

    /** Visits every event, in a loop compiled for the visitor, which usually allocates nothing. */
    @Override
    void forEach(Consumer<? super T> visitor);

    /**
     * Returns how many older events were dropped because the system fell behind by more than {@link
     * Event#withCapacity}. Removals are dropped only for entities that gained the component after its last run.
     */
    long lost();
}
