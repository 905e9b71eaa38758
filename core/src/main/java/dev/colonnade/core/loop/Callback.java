package dev.colonnade.core.loop;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/** A public functional interface, and how a loop calls it. Equal callbacks share their loops. */
public record Callback(Class<?> functionalInterface, Style style) {
    /** What a loop passes, and what it does with the result. */
    public enum Style {
        /** Passes the row's values, and the context if there is one more parameter. */
        VISIT,
        /** As {@link #VISIT}, with the row's entity first. */
        VISIT_ENTITY,
        /** As {@link #VISIT_ENTITY}, for the rows that the cursor {@linkplain Cursor#advance advances} to. */
        VISIT_IN_ORDER,
        /** As {@link #VISIT}, and stores the result over the first value. With a parameter too few, that is not passed. */
        UPDATE,
        /** Passes an index and stores the result. */
        GENERATE,
        /** As {@link #VISIT}, for a value that is no component and whose leaves start at the first component's column. */
        VISIT_EVENT
    }

    public static Callback of(Class<?> functionalInterface, Style style) {
        return new Callback(functionalInterface, style);
    }

    /** Finds the interface's abstract method. */
    MethodHandle method() {
        try {
            for (Method method : functionalInterface.getMethods()) {
                if (Modifier.isAbstract(method.getModifiers())) {
                    return MethodHandles.publicLookup().unreflect(method);
                }
            }
            throw new NoSuchMethodError(functionalInterface.getName());
        } catch (IllegalAccessException e) {
            throw new LinkageError(functionalInterface.getName(), e);
        }
    }
}
