package dev.colonnade.scheduler.graph;

import java.lang.reflect.Field;

/** Where a value that is the same for every row comes from. Each is read anew for each run. */
public sealed interface Source {
    /** A value that the lambda, or one of the validators after it, captured. */
    record Captured(int index) implements Source {}

    /** Null if it is missing, or if the system may not read it. */
    record Resource(Class<?> type) implements Source {}

    /** Zero or null until its class is {@link Initialised}. */
    record StaticField(Field field) implements Source {}

    /** Whether a class is known to be initialised. */
    record Initialised(Class<?> type) implements Source {}

    /** What the tick says. */
    enum Moment implements Source {
        DT,
        DT_DOUBLE,
        STEP,
        ALPHA,
        RANDOM_KEY
    }
}
