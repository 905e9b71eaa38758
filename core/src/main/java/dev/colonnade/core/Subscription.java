package dev.colonnade.core;

/** A registered callback. */
@FunctionalInterface
public interface Subscription {
    /** Stops the calls, from the next dispatch on. Doing so twice is harmless. */
    void unsubscribe();
}
