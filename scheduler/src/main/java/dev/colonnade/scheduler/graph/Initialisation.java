package dev.colonnade.scheduler.graph;

import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Remembers the classes that lifted code may use without changing when a static initialiser runs. The JVM has no way to
 * ask, so a row that reaches any other class exits, and the class is noted once the lambda has returned for that row.
 */
public final class Initialisation {
    private static final ClassValue<AtomicBoolean> DONE = new ClassValue<>() {
        @Override
        protected AtomicBoolean computeValue(Class<?> type) {
            return new AtomicBoolean();
        }
    };

    private Initialisation() {}

    public static boolean isDone(Class<?> type) {
        return DONE.get(type).get();
    }

    /** Notes a class that the lambda has just used, unless its initialiser failed and the lambda caught that. */
    public static void noteUsed(Class<?> type) {
        try {
            noteDone(Class.forName(type.getName(), true, type.getClassLoader()));
        } catch (ClassNotFoundException | LinkageError _) {
            // Its rows go on exiting, and meet the same error.
        }
    }

    /** Notes that a class is initialised, or has no initialiser to run. */
    public static void noteDone(Class<?> type) {
        DONE.get(type).set(true);
    }
}
