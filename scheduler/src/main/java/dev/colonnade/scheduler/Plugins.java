package dev.colonnade.scheduler;

import dev.colonnade.core.Codec;
import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Subscription;
import dev.colonnade.scheduler.plugin.PluginRegistry;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The plugins that {@link Schedule#install} has added, for the world's thread. */
public sealed interface Plugins permits PluginRegistry {
    /** Returns the plugins, each after those that it needs. */
    List<Plugin> installed();

    /** Returns the first plugin of a class or a subclass, if one is installed. */
    <P extends Plugin> Optional<P> find(Class<P> type);

    /**
     * Removes a plugin with all that its {@code install} added, at once or, in a frame, at its end. Every entity loses
     * the components that the plugin defined.
     *
     * @throws ColonnadeException with nothing changed: {@link SchedulerError#MISSING_PLUGIN} if it is not installed, or
     *     {@link SchedulerError#PLUGIN_IN_USE} while something else needs it or its parts. If a callback throws, so does
     *     this, once all is removed.
     */
    void uninstall(Class<? extends Plugin> type);

    /**
     * Makes snapshots, checkpoints and the hash cover data that lives outside the world, until the subscription ends. A
     * snapshot without it gives back the value that it has now. A failed system's changes to it are not undone.
     *
     * @param name what snapshots know the data by
     * @param getter returns the data, which is written at once
     * @param setter takes a new copy, after a restore or a rewind has put the entities in place. It must leave the world
     *     alone. If it throws, the next frame does.
     * @throws ColonnadeException {@link CoreError#ALREADY_DEFINED} if the name is taken
     */
    <T> Subscription keep(String name, Codec<T> codec, Supplier<? extends T> getter, Consumer<? super T> setter);
}
