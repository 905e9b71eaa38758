package dev.colonnade.core.system;

/** What a world's implementation adds for the sibling modules. */
public interface HasInternals {
    WorldInternals internals();
}
