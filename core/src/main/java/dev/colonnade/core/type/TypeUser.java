package dev.colonnade.core.type;

import java.util.Optional;
import java.util.Set;

/** A part of a world that uses types, or caches something about them, and so has a say when one is undefined. */
public interface TypeUser {
    /** Says how a type is in use and how to end that, as in "2 entities have it. Despawn them". */
    default Optional<String> useOf(Class<?> type) {
        return Optional.empty();
    }

    /** Drops all that refers to some types that nothing uses. They are still defined during the call. */
    default void forget(Set<Class<?>> types) {}
}
