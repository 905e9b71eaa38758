package dev.colonnade.memory;

import java.util.List;

/** Reports the failures of work that went on after the first: that one is thrown, and the rest are suppressed in it. */
public final class Failures {
    private Failures() {}

    /** Throws the first failure, if there is one, and empties the list. */
    public static void throwFirst(List<? extends RuntimeException> failures) {
        if (!failures.isEmpty()) {
            throw withRest(failures.getFirst(), failures);
        }
    }

    /** Adds all failures but the first to an exception that stands for the first, and empties the list. */
    public static <T extends Throwable> T withRest(T first, List<? extends Throwable> failures) {
        for (Throwable later : failures.subList(1, failures.size())) {
            // Callbacks may throw one object twice, and an exception refuses to suppress itself.
            if (later != first) {
                first.addSuppressed(later);
            }
        }
        failures.clear();
        return first;
    }
}
