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
            return lookup.unreflect(declared(lookup, name));
        } catch (IllegalAccessException e) {
            throw new LinkageError(name, e);
        }
    }

    static Method declared(MethodHandles.Lookup lookup, String name) {
        for (Method method : lookup.lookupClass().getDeclaredMethods()) {
            if (method.getName().equals(name)) {
                return method;
            }
        }
        throw new NoSuchMethodError(name);
    }

    /** Returns what to throw for something that a handle threw. */
    public static RuntimeException unchecked(Throwable thrown) {
        if (thrown instanceof Error error) {
            throw error;
        }
        return thrown instanceof RuntimeException exception ? exception : new IllegalStateException(thrown);
    }
}
