package dev.colonnade.core;

import dev.colonnade.core.facade.ResourcesFacade;
import java.util.Optional;

/**
 * One value per type, such as the gravity or the score. A {@link Resource} says how one is checked, saved and copied.
 */
public sealed interface Resources permits ResourcesFacade {
    /**
     * Adds or replaces the resource of the value's own class.
     *
     * @throws ColonnadeException {@link CoreError#INVALID_VALUE} if its validator refuses it
     */
    void set(Object value);

    /** Adds or replaces a resource under a class or interface of the value. */
    <T> void set(Class<T> type, T value);

    /**
     * Returns a resource itself, not a copy.
     *
     * @throws ColonnadeException {@link CoreError#MISSING_RESOURCE} if it is not there
     */
    <T> T get(Class<T> type);

    /** Returns a resource, if it is there. */
    <T> Optional<T> find(Class<T> type);

    /** Removes a resource and returns whether it was there. */
    boolean remove(Class<?> type);
}
