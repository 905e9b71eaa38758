package dev.colonnade.core;

/** The tag of a disabled entity, which keeps its data but is left out of queries that do not ask for it. */
public record Disabled() {}
