package dev.colonnade.core;

/**
 * Marks a record as a group of components rather than a component. A bundle can stand wherever a component's value
 * or class is given to spawn, set, read or update. Its members are components, other bundles, {@code Optional}s of a
 * component, and {@link Entity}, which is the row's own handle and is ignored when written.
 */
public interface Bundle {}
