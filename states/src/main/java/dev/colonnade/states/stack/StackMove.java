package dev.colonnade.states.stack;

import dev.colonnade.states.Move;

/** The moves. */
public sealed interface StackMove<S extends Enum<S>> extends Move<S> {
    StackMove<?> STAY = new Stay<>();
    StackMove<?> POP = new Pop<>();

    record Stay<S extends Enum<S>>() implements StackMove<S> {}

    record Pop<S extends Enum<S>>() implements StackMove<S> {}

    record Push<S extends Enum<S>>(S state) implements StackMove<S> {}

    record Replace<S extends Enum<S>>(S state) implements StackMove<S> {}

    @SuppressWarnings("unchecked") // It holds no state.
    static <S extends Enum<S>> Move<S> stay() {
        return (Move<S>) STAY;
    }

    @SuppressWarnings("unchecked") // It holds no state.
    static <S extends Enum<S>> Move<S> pop() {
        return (Move<S>) POP;
    }
}
