package dev.colonnade.scheduler.plugin;

import dev.colonnade.core.Codec;
import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Subscription;
import dev.colonnade.core.attachment.WorldAttachments;
import dev.colonnade.memory.Failures;
import dev.colonnade.scheduler.Plugin;
import dev.colonnade.scheduler.Plugins;
import dev.colonnade.scheduler.Schedule;
import dev.colonnade.scheduler.SchedulerError;
import dev.colonnade.scheduler.run.FrameLoop;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A schedule's plugins, and which needs which. */
public final class PluginRegistry implements Plugins {
    private final Schedule schedule;
    private final FrameLoop loop;
    private final List<Installation> installed = new ArrayList<>();

    /** The plugins whose {@code install} is running, the innermost last. */
    private final Deque<Installation> installing = new ArrayDeque<>();

    public PluginRegistry(Schedule schedule, FrameLoop loop) {
        this.schedule = schedule;
        this.loop = loop;
    }

    public void install(Plugin plugin) {
        Objects.requireNonNull(plugin, "plugin");
        checkChangeable("install a plugin");
        Installation installation = installed.stream()
                .filter(other -> other.plugin.getClass() == plugin.getClass())
                .findAny()
                .orElseGet(() -> add(plugin));
        if (!installation.plugin.equals(plugin)) {
            throw SchedulerError.DUPLICATE_PLUGIN.because(
                    "The plugin " + installation + " is already installed, and this one does not equal it.",
                    "Install it once, and name it in the needs() of others. Equal records may be installed any number of times.");
        }
        if (installing.isEmpty()) {
            installation.wanted = true;
        } else {
            installing.getLast().needs.add(installation);
        }
    }

    @Override
    public List<Plugin> installed() {
        loop.checkUsable();
        return installed.stream().map(installation -> installation.plugin).toList();
    }

    @Override
    public <P extends Plugin> Optional<P> find(Class<P> type) {
        loop.checkUsable();
        return installationOf(type).map(installation -> type.cast(installation.plugin));
    }

    @Override
    public void uninstall(Class<? extends Plugin> type) {
        loop.checkUsable();
        Installation installation = installationOf(type)
                .orElseThrow(() -> SchedulerError.MISSING_PLUGIN.because(
                        "The plugin '" + type.getSimpleName() + "' is not installed.",
                        "The plugins are: " + installed + "."));
        if (!installing.isEmpty()) {
            throw SchedulerError.PLUGIN_IN_USE.because(
                    "The plugin " + installing.getLast() + " tried to uninstall " + installation
                            + " while it was being installed.",
                    "Uninstall that one beforehand.");
        }
        loop.registry.betweenFrames(() -> {
            if (installed.contains(installation)) {
                uninstall(installation);
            }
        });
    }

    @Override
    public <T> Subscription keep(
            String name, Codec<T> codec, Supplier<? extends T> getter, Consumer<? super T> setter) {
        loop.checkUsable();
        loop.internals.checkWritable();
        return loop.internals.guarded(
                loop.internals.sections.add(new KeptData<>(name, codec, getter, setter, loop.inbox)));
    }

    private void checkChangeable(String operation) {
        loop.checkUsable();
        WorldAttachments.of(loop.world).checkStructural(operation);
    }

    private Optional<Installation> installationOf(Class<? extends Plugin> type) {
        Objects.requireNonNull(type, "type");
        return installed.stream()
                .filter(installation -> type.isInstance(installation.plugin))
                .findFirst();
    }

    private Installation add(Plugin plugin) {
        Installation installation = new Installation(plugin, nameOf(plugin), loop);
        if (installing.stream().anyMatch(outer -> outer.plugin.getClass() == plugin.getClass())) {
            throw SchedulerError.DUPLICATE_PLUGIN.because(
                    "The plugins " + installing + " install each other.",
                    "Move what they share into a plugin of its own.");
        }
        for (Class<? extends Plugin> need : plugin.needs()) {
            installation.needs.add(installationOf(need)
                    .orElseThrow(() -> SchedulerError.MISSING_PLUGIN.because(
                            "The plugin " + installation + " needs '" + need.getSimpleName()
                                    + "', which is not installed.",
                            "Install that one first. The plugins are: " + installed + ".")));
        }
        Installation outer = installing.peekLast();
        if (outer != null) {
            outer.stop();
        }
        try {
            run(installation);
        } finally {
            if (outer != null) {
                outer.start();
            }
        }
        return installation;
    }

    private void run(Installation installation) {
        Throwable thrown = null;
        installation.start();
        installing.addLast(installation);
        try {
            installation.plugin.install(schedule);
        } catch (Throwable e) {
            thrown = e;
        }
        installing.removeLast();
        installation.stop();
        if (thrown == null) {
            installation.confirm();
            installed.add(installation);
            return;
        }
        List<ColonnadeException> failures = new ArrayList<>();
        failures.add(SchedulerError.PLUGIN_FAILED.because(
                "Installing the plugin " + installation + " failed: "
                        + (thrown instanceof ColonnadeException known ? known.detail() + " " + known.hint() : thrown),
                "See the cause. What it had added was removed.",
                thrown));
        if (!loop.internals.isClosed()) {
            remove(installation, failures);
        }
        Failures.throwFirst(failures);
    }

    private void uninstall(Installation installation) {
        checkChangeable("uninstall a plugin");
        if (installation.othersArePending() && loop.isIdle()) {
            loop.initialize();
        }
        List<String> obstacles = obstacles(installation);
        if (!obstacles.isEmpty()) {
            throw SchedulerError.PLUGIN_IN_USE.because(
                    "The plugin " + installation + " is still in use, so nothing was removed.",
                    String.join(". ", obstacles) + ".");
        }
        List<ColonnadeException> failures = new ArrayList<>();
        retire(installation, failures);
        Failures.throwFirst(failures);
    }

    private List<String> obstacles(Installation installation) {
        List<String> obstacles = new ArrayList<>();
        Stream.concat(installed.stream(), installing.stream())
                .filter(other -> other.needs.contains(installation))
                .forEach(other -> obstacles.add("Uninstall " + other + ", which needs it"));
        obstacles.addAll(installation.obstacles());
        return obstacles;
    }

    private void retire(Installation installation, List<ColonnadeException> failures) {
        installed.remove(installation);
        installation.attempt(() -> installation.plugin.uninstall(schedule), failures);
        remove(installation, failures);
    }

    /** Removes a plugin's parts, and then the plugins that were there for its sake alone. */
    private void remove(Installation installation, List<ColonnadeException> failures) {
        installation.remove(failures);
        for (Installation need : List.copyOf(installed).reversed()) {
            if (installation.needs.contains(need)
                    && installed.contains(need)
                    && !need.wanted
                    && obstacles(need).isEmpty()) {
                retire(need, failures);
            }
        }
    }

    /** Returns a name that is the same in every run, which that of a lambda's class is not. */
    private String nameOf(Plugin plugin) {
        Class<?> type = plugin.getClass();
        String base = type.isHidden() ? type.getNestHost().getName() + " lambda" : type.getName();
        String name = base;
        for (int number = 2; loop.pluginEntities.has(name); number++) {
            name = base + " " + number;
        }
        return name;
    }
}
