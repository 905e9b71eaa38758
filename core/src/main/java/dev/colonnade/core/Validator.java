package dev.colonnade.core;

import java.io.Serializable;
import java.util.List;

/**
 * Checks every value of a type before it enters a world. Worker threads may call it concurrently. It is
 * {@link Serializable} only so that a lambda's code can be found and compiled into a system's loop; none is ever stored.
 */
@FunctionalInterface
public interface Validator<T> extends Serializable {
    /** Returns what is wrong with the value: an empty list if it is valid. */
    List<Issue> validate(T value);
}
