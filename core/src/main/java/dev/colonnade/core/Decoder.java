package dev.colonnade.core;

import java.util.List;

/** Vets a value that comes from a snapshot, after its constructor and before its validator. */
@FunctionalInterface
public interface Decoder<T> {
    /** Returns the value to use, which may be a repaired one, or the reasons to refuse it. */
    Result<T> decode(T stored);

    /** A decoder's verdict: a new {@link Accepted} or {@link Refused}. */
    sealed interface Result<T> {}

    /**
     * Lets a value in.
     *
     * @param value the value to store
     */
    record Accepted<T>(T value) implements Result<T> {}

    /**
     * Refuses a value, and with it the snapshot.
     *
     * @param issues the reasons
     */
    record Refused<T>(List<Issue> issues) implements Result<T> {}
}
