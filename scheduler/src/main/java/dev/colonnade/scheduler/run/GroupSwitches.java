package dev.colonnade.scheduler.run;

import dev.colonnade.core.system.WorldInternals;
import dev.colonnade.scheduler.Groups;
import dev.colonnade.scheduler.SchedulerError;
import dev.colonnade.scheduler.system.Definition;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Remembers which groups are disabled. */
public final class GroupSwitches implements Groups {
    public final Set<String> disabled = new LinkedHashSet<>();
    private final SystemRegistry registry;
    private final WorldInternals internals;

    GroupSwitches(SystemRegistry registry, WorldInternals internals) {
        this.registry = registry;
        this.internals = internals;
    }

    @Override
    public void enable(String group) {
        internals.checkReachable();
        disabled.remove(known(group));
    }

    @Override
    public void disable(String group) {
        internals.checkReachable();
        disabled.add(known(group));
    }

    @Override
    public boolean isEnabled(String group) {
        return !disabled.contains(known(group));
    }

    @Override
    public List<String> names() {
        return registry.definitions().stream()
                .flatMap(system -> system.groups.stream())
                .distinct()
                .toList();
    }

    @Override
    public List<String> systems(String group) {
        known(group);
        return registry.definitions().stream()
                .filter(system -> system.groups.contains(group))
                .map(system -> system.name)
                .toList();
    }

    boolean allEnabled(String[] groups) {
        for (String group : groups) {
            if (disabled.contains(group)) {
                return false;
            }
        }
        return true;
    }

    private String known(String group) {
        if (disabled.contains(Objects.requireNonNull(group, "group"))) {
            return group;
        }
        for (Definition system : registry.definitions()) {
            if (system.groups.contains(group)) {
                return group;
            }
        }
        throw SchedulerError.UNKNOWN_GROUP.because(
                "No system is in a group '" + group + "'. The groups are: " + names() + ".",
                "Correct the name, or first add a system with .group(...).");
    }
}
