package dev.colonnade.states.stack;

import dev.colonnade.core.CoreError;
import dev.colonnade.states.Behaviour;
import dev.colonnade.states.table.Variants;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A pushdown machine's description.
 *
 * @param first the state of a new stack, if any
 */
public record PushdownSpec<S extends Enum<S>>(
        Class<?> key,
        Variants<S> states,
        List<Behaviour<S>> behaviours,
        @Nullable S first,
        int depth) {
    public static int checkDepth(int depth) {
        if (depth < 1 || depth > Entry.MAX_DEPTH) {
            throw CoreError.INVALID_ARGUMENT.because(
                    "A stack cannot have a depth of " + depth + ".", "Give 1 to " + Entry.MAX_DEPTH + ".");
        }
        return depth;
    }

    public String name() {
        return states.machine();
    }

    /** Returns whether the two differ at most in their behaviours, their moves and their first state. */
    boolean hasStacksLike(PushdownSpec<?> other) {
        return name().equals(other.name())
                && key.equals(other.key)
                && states.values().equals(other.states.values())
                && depth == other.depth;
    }

    /** Returns the top entry of a stack that has just started. */
    long start() {
        return first == null ? Entry.EMPTY : Entry.of(states.indexOf(first), 1, 0);
    }
}
