package dev.colonnade.core.type;

/** A field that has a column of its own. */
public record Leaf(String path, LeafKind kind, Class<?> type) {}
