package dev.colonnade.core;

/** A registered callback. It stays registered until it is unsubscribed, whether or not this handle is kept. */
@FunctionalInterface
public interface Subscription {
    /** Stops the calls, from the next dispatch on. Doing so twice is harmless. */
    void unsubscribe();
}
