package dev.colonnade.scheduler;

import java.util.List;

/**
 * A unit of types, systems and states. All that {@link #install} adds to the schedule and its world is the plugin's, and
 * goes again with {@link Plugins#uninstall}. A plugin is known by its class.
 */
@FunctionalInterface
public interface Plugin {
    /** Adds the plugin's parts. It may install other plugins, which then stay for as long as one needs them. */
    void install(Schedule schedule);

    /** Returns the plugins that must be installed already, and must then stay. A subclass of one will do. */
    default List<Class<? extends Plugin>> needs() {
        return List.of();
    }

    /** Frees what the plugin holds outside the world, just before its parts are removed. Closing does not call it. */
    default void uninstall(Schedule schedule) {}
}
