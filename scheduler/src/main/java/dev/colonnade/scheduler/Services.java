package dev.colonnade.scheduler;

import dev.colonnade.scheduler.run.ServiceTable;
import java.util.Optional;

/** Objects of the host, such as a renderer, by interface. They are never saved or rolled back. */
public sealed interface Services permits ServiceTable {
    /** Adds or replaces a service. */
    <T> void provide(Class<T> type, T service);

    /** Returns a service, if it was provided. */
    <T> Optional<T> find(Class<T> type);
}
