package dev.colonnade.core.type;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;

/** Finds and calls method handles without checked exceptions. */
public final class Handles {
    private Handles() {}

    /** Returns the handle of the only method of a name in the lookup's own class. */
    public static MethodHandle method(MethodHandles.Lookup lookup, String name) {
        try {
            for (Method method : lookup.lookupClass().getDeclaredMethods()) {
                if (method.getName().equals(name)) {
                    return lookup.unreflect(method);
                }
            }
            throw new NoSuchMethodError(name);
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
