package dev.colonnade.scheduler.run;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.World;
import dev.colonnade.core.system.WorldInternals;
import dev.colonnade.scheduler.GroupBuilder;
import dev.colonnade.scheduler.Groups;
import dev.colonnade.scheduler.SchedulerError;
import dev.colonnade.scheduler.system.Definition;
import dev.colonnade.scheduler.system.GroupGate;
import dev.colonnade.scheduler.system.Placement;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Remembers which groups are disabled, and passes their settings on. */
public final class GroupSwitches implements Groups {
    public final Set<String> disabled = new LinkedHashSet<>();
    private final SystemRegistry registry;
    private final WorldInternals internals;

    GroupSwitches(SystemRegistry registry, WorldInternals internals) {
        this.registry = registry;
        this.internals = internals;
    }

    @Override
    public GroupBuilder configure(String group) {
        internals.checkReachable();
        Placement placement = new Placement(Objects.requireNonNull(group, "group"));
        registry.groupSettings.add(placement);
        registry.outdatePlan();
        return new GroupSettings(placement, registry, internals);
    }

    @Override
    public void reset(String group) {
        internals.checkReachable();
        known(group);
        registry.groupSettings.removeIf(settings -> settings.name.equals(group));
        registry.outdatePlan();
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

    /** Asks a group's conditions, unless it is disabled. One that throws is a failure, and its systems are skipped. */
    void ask(GroupGate gate, World world, List<ColonnadeException> failures) {
        gate.open = false;
        try {
            gate.open = !disabled.contains(gate.group) && gate.conditions.hold(world);
        } catch (Throwable e) {
            failures.add(SchedulerError.SYSTEM_FAILED.because(
                    "A condition of the group '" + gate.group + "' threw " + e,
                    "See the cause. The rest of the phase ran, and the next frame runs normally.",
                    e));
        }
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
        if (registry.groupSettings.stream().anyMatch(settings -> settings.name.equals(group))) {
            return group;
        }
        throw SchedulerError.UNKNOWN_GROUP.because(
                "No system is in a group '" + group + "'. The groups are: " + names() + ".",
                "Correct the name, or first add a system with .group(...).");
    }
}
