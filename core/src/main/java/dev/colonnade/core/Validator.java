package dev.colonnade.core;

import java.util.List;

/** Checks every value of a type before it enters a world. Worker threads may call it concurrently. */
@FunctionalInterface
public interface Validator<T> {
    /** Returns what is wrong with the value: an empty list if it is valid. */
    List<Issue> validate(T value);
}
