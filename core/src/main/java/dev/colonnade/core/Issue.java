package dev.colonnade.core;

/**
 * One thing that is wrong with a value.
 *
 * @param path the field at fault, such as {@code points} or {@code bounds.min}; empty for the value as a whole
 * @param message what is wrong with it
 */
public record Issue(String path, String message) {
    @Override
    public String toString() {
        return path.isEmpty() ? message : path + ": " + message;
    }
}
