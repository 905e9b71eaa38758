package dev.colonnade.core;

import dev.colonnade.core.facade.ResourcesFacade;
import java.util.Optional;

/** One value per type, such as the gravity or the score. */
public sealed interface Resources permits ResourcesFacade {
    /** Adds or replaces the resource of the value's own class. */
    void set(Object value);

    /** Adds or replaces a resource under a class or interface of the value. */
    <T> void set(Class<T> type, T value);

    /** Returns a resource, or throws if it is missing. */
    <T> T get(Class<T> type);

    /** Returns a resource, if it is there. */
    <T> Optional<T> find(Class<T> type);

    /** Removes a resource and returns whether it was there. */
    boolean remove(Class<?> type);
}
