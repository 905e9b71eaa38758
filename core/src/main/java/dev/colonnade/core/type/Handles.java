package dev.colonnade.core.type;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.stream.Stream;

/** Finds and calls method handles without checked exceptions. */
public final class Handles {
    private Handles() {}

    /** Returns the handle of the only method of a name in the lookup's own class. */
    public static MethodHandle method(MethodHandles.Lookup lookup, String name) {
        try {
            return lookup.unreflect(Stream.of(lookup.lookupClass().getDeclaredMethods())
                    .filter(method -> method.getName().equals(name))
                    .findFirst()
                    .orElseThrow());
        } catch (IllegalAccessException e) {
            throw new LinkageError(name, e);
        }
    }

    /** Returns what to throw for something that a handle threw. */
    public static RuntimeException unchecked(Throwable thrown) {
        if (thrown instanceof Error error) {
            throw error;
        }
        return thrown instanceof RuntimeException exception ? exception : new IllegalStateException(thrown);
    }
}
