package dev.colonnade.scheduler;

import dev.colonnade.scheduler.run.ServiceTable;
import java.util.Optional;

/**
 * Objects of the host, such as a renderer, by interface. They are never saved or rolled back. They are provided on the
 * world's thread, and a system that {@link SystemBuilder#needs} one gets it from {@link Frame#service}.
 */
public sealed interface Services permits ServiceTable {
    /** Adds or replaces a service. */
    <T> void provide(Class<T> type, T service);

    /** Returns a service, if it was provided. */
    <T> Optional<T> find(Class<T> type);
}
