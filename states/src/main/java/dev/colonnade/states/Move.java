package dev.colonnade.states;

import dev.colonnade.states.stack.StackMove;
import java.util.Objects;

/** What a {@link Behaviour}'s update does to its entity's stack. A move is a value, and can be kept as a constant. */
public sealed interface Move<S extends Enum<S>> permits StackMove {
    /** Keeps the state on top. */
    static <S extends Enum<S>> Move<S> stay() {
        return StackMove.stay();
    }

    /** Suspends the state and enters another above it. */
    static <S extends Enum<S>> Move<S> push(S state) {
        return new StackMove.Push<>(Objects.requireNonNull(state, "state"));
    }

    /** Leaves the state and resumes the one below, if any. */
    static <S extends Enum<S>> Move<S> pop() {
        return StackMove.pop();
    }

    /** Leaves the state and enters another in its place. */
    static <S extends Enum<S>> Move<S> replace(S state) {
        return new StackMove.Replace<>(Objects.requireNonNull(state, "state"));
    }
}
