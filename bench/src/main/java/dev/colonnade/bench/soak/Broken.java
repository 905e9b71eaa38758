package dev.colonnade.bench.soak;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reports an invariant that does not hold. */
final class Broken extends RuntimeException {
    private static final long serialVersionUID = 1;

    Broken(String problem) {
        super(problem);
    }

    static void require(boolean holds, String invariant) {
        if (!holds) {
            throw new Broken(invariant);
        }
    }

    static void requireEqual(@Nullable Object actual, @Nullable Object expected, String what, Object owner) {
        if (!Objects.equals(actual, expected)) {
            throw new Broken("the " + what + " of " + owner + " is " + actual + ", not " + expected);
        }
    }
}
