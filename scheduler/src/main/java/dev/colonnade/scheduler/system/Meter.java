package dev.colonnade.scheduler.system;

import dev.colonnade.core.system.SystemBinding;

/** Watches one system's runs. Only the two calls around a task come from the workers. */
public interface Meter {
    Meter NONE = new Meter() {};

    default void runStarting() {}

    default void taskStarting(int worker) {}

    default void taskEnded(int worker) {}

    /** Follows the commit or the rollback. */
    default void runEnded(SystemBinding system, boolean failed) {}

    /** Returns whether each run must end before a system fused with it starts. */
    default boolean needsOwnSweep() {
        return false;
    }
}
