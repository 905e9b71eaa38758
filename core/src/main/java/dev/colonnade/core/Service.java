package dev.colonnade.core;

import dev.colonnade.core.type.ServiceSpec;

/** Describes a service: an object of the host, such as a renderer, that is never saved or rolled back. */
public sealed interface Service<T> extends Descriptor<T> permits ServiceSpec {
    /** Returns the default descriptor. */
    static <T> Service<T> of(Class<T> type) {
        return ServiceSpec.of(type);
    }

    /** Gives the service another name. */
    Service<T> named(String name);
}
