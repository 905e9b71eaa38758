package dev.colonnade.scheduler.plugin;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.attachment.WorldAdditions;
import dev.colonnade.core.spi.Shared;
import dev.colonnade.scheduler.Plugin;
import dev.colonnade.scheduler.run.CallbackFailure;
import dev.colonnade.scheduler.run.FrameLoop;
import dev.colonnade.scheduler.run.ScheduleSection;
import dev.colonnade.scheduler.system.Definition;
import dev.colonnade.scheduler.system.Placement;
import dev.colonnade.scheduler.system.RunConditions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * One plugin and its parts: what the schedule and the world gained between each {@link #start} and {@link #stop}. That
 * is interrupted while it installs another plugin.
 */
final class Installation {
    private static final int FAILURES_KEPT = 100;

    /** The members that a collection has gained. */
    private static final class Gains<T> {
        final Set<T> members = new LinkedHashSet<>();
        private Set<T> before = Set.of();

        void start(Collection<T> now) {
            before = new HashSet<>(now);
        }

        void stop(Collection<T> now) {
            now.stream().filter(member -> !before.contains(member)).forEach(members::add);
            before = Set.of();
        }
    }

    final Plugin plugin;
    final String name;
    final Set<Installation> needs = new LinkedHashSet<>();

    /** Whether the host installed it, and not just other plugins. */
    boolean wanted;

    private final FrameLoop loop;
    private final WorldAdditions additions;
    private final Gains<Definition> systems = new Gains<>();
    private final Gains<Placement> groupSettings = new Gains<>();
    private final Gains<String> disabledGroups = new Gains<>();
    private final Gains<RunConditions> conditions = new Gains<>();
    private final Map<Class<?>, Object> services = new HashMap<>();
    private final Map<Class<?>, Object> replacedServices = new HashMap<>();
    private Map<Class<?>, Object> servicesBefore = Map.of();

    Installation(Plugin plugin, String name, FrameLoop loop) {
        this.plugin = plugin;
        this.name = name;
        this.loop = loop;
        this.additions = new WorldAdditions(loop.world);
    }

    void start() {
        additions.start();
        systems.start(loop.registry.definitions());
        groupSettings.start(loop.registry.groupSettings);
        disabledGroups.start(loop.groups.disabled);
        conditions.start(loop.conditions().keySet());
        servicesBefore = Map.copyOf(loop.services.byType);
    }

    @SuppressWarnings("ReferenceEquality") // A service is one object.
    void stop() {
        additions.stop();
        systems.stop(loop.registry.definitions());
        groupSettings.stop(loop.registry.groupSettings);
        disabledGroups.stop(loop.groups.disabled);
        conditions.stop(loop.conditions().keySet());
        loop.services.byType.forEach((type, service) -> {
            Object before = servicesBefore.get(type);
            if (before != service && services.put(type, service) == null && before != null) {
                replacedServices.put(type, before);
            }
        });
        servicesBefore = Map.of();
        loop.pluginEntities.add(
                name,
                LongStream.concat(
                                LongStream.of(loop.pluginEntities.remove(name)), LongStream.of(additions.takeSpawned()))
                        .toArray());
    }

    void confirm() {
        additions.confirm();
    }

    /** Returns whether another's system has yet to join, so that what it declares is unknown. */
    boolean othersArePending() {
        return otherSystems().anyMatch(system -> system.live == null);
    }

    /** Says what must be done before the parts can go. */
    List<String> obstacles() {
        List<String> obstacles = new ArrayList<>(additions.usesOutside(systems.members.stream()
                .flatMap(system -> Stream.ofNullable(system.live))
                .map(system -> system.binding)
                .toList()));
        additions.subscriptions.stream()
                .flatMap(part -> part instanceof Shared share ? share.lastShareOf().stream() : Stream.empty())
                .forEach(subject -> ScheduleSection.gatedOn(loop.internals, subject, conditions.members)
                        .forEach(gated -> obstacles.add("Remove " + gated + " (" + subject + ")")));
        otherSystems()
                .forEach(system -> system.services.stream()
                        .filter(type -> providesNow(type) && !replacedServices.containsKey(type))
                        .forEach(type -> obstacles.add(
                                "Remove the system '" + system.name + "' (" + type.getSimpleName() + ")")));
        return obstacles;
    }

    /** Removes every part, even if some callbacks throw. */
    void remove(List<ColonnadeException> failures) {
        for (Definition system : List.copyOf(systems.members).reversed()) {
            attempt(() -> loop.registry.removeIfPresent(system), failures);
        }
        loop.registry.groupSettings.removeAll(groupSettings.members);
        loop.registry.outdatePlan();
        loop.groups.disabled.removeAll(disabledGroups.members);
        // The plugin's hooks still hear of these, and can free what they keep for each entity.
        additions.entityRemovals(loop.pluginEntities.remove(name)).forEach(step -> attempt(step, failures));
        additions.subscriptions.reversed().forEach(part -> attempt(part::unsubscribe, failures));
        additions.removeResources();
        for (Class<?> type : services.keySet()) {
            if (providesNow(type) && loop.services.byType.compute(type, (_, _) -> replacedServices.get(type)) == null) {
                additions.undefineAlso(type);
            }
        }
        attempt(() -> loop.registry.betweenFrames(additions::undefineTypes), failures);
    }

    void attempt(Runnable step, List<ColonnadeException> failures) {
        try {
            step.run();
        } catch (RuntimeException | Error e) {
            if (failures.size() < FAILURES_KEPT) {
                failures.add(CallbackFailure.of("Removing the plugin " + this, e));
            }
        }
    }

    @Override
    public String toString() {
        return "'" + name.substring(name.lastIndexOf('.') + 1) + "'";
    }

    private Stream<Definition> otherSystems() {
        return loop.registry.definitions().stream().filter(system -> !systems.members.contains(system));
    }

    @SuppressWarnings("ReferenceEquality") // A service is one object.
    private boolean providesNow(Class<?> type) {
        return services.containsKey(type) && services.get(type) == loop.services.byType.get(type);
    }
}
