package dev.colonnade.core;

/**
 * Says how a world treats a type; see {@link World#define}. Descriptors are immutable, so each setting returns a new
 * one. A type that is used without one gets the defaults.
 */
public sealed interface Descriptor<T> permits ValueDescriptor, Event, Service {
    /** Returns the class described. */
    Class<T> type();

    /** Returns the name used in errors, reports and snapshots: by default the class's simple name. */
    String name();
}
