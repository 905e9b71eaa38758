package dev.colonnade.core.loop;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.stream.Stream;

/** The method of a functional interface, and how a loop calls it. */
public record Callback(MethodHandle method, Style style) {
    /** What a loop passes, and what it does with the result. */
    public enum Style {
        /** Passes the row's values, and the context if there is one more parameter. */
        VISIT,
        /** As {@link #VISIT}, with the row's entity first. */
        VISIT_ENTITY,
        /** As {@link #VISIT}, and stores the result over the first value. */
        UPDATE,
        /** Passes an index and stores the result. */
        GENERATE,
        /** As {@link #VISIT}, for a value that is no component and whose leaves start at the first slot's column. */
        VISIT_EVENT
    }

    /** Finds the abstract method of a public interface. */
    public static Callback of(Class<?> functionalInterface, Style style) {
        var method = Stream.of(functionalInterface.getMethods())
                .filter(each -> !each.isDefault())
                .findFirst()
                .orElseThrow();
        try {
            return new Callback(MethodHandles.publicLookup().unreflect(method), style);
        } catch (IllegalAccessException e) {
            throw new LinkageError(functionalInterface.getName(), e);
        }
    }
}
