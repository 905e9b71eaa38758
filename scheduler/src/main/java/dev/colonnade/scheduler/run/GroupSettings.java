package dev.colonnade.scheduler.run;

import dev.colonnade.core.World;
import dev.colonnade.core.system.WorldInternals;
import dev.colonnade.memory.Varargs;
import dev.colonnade.scheduler.GroupBuilder;
import dev.colonnade.scheduler.Phase;
import dev.colonnade.scheduler.system.Placement;
import java.util.Objects;
import java.util.function.Predicate;

/** Writes the settings of one {@code configure}. A running frame does not see them, since its plan holds copies. */
public record GroupSettings(Placement placement, SystemRegistry registry, WorldInternals internals)
        implements GroupBuilder {
    @Override
    public GroupBuilder in(Phase phase) {
        edited().phase = Objects.requireNonNull(phase, "phase");
        return this;
    }

    @Override
    public GroupBuilder before(String... names) {
        edited().before.addAll(Varargs.copy(names, "names"));
        return this;
    }

    @Override
    public GroupBuilder after(String... names) {
        edited().after.addAll(Varargs.copy(names, "names"));
        return this;
    }

    @Override
    public GroupBuilder runIf(Predicate<World> condition) {
        edited().conditions.add(Objects.requireNonNull(condition, "condition"));
        return this;
    }

    private Placement edited() {
        internals.checkReachable();
        placement.checked = false;
        registry.outdatePlan();
        return placement;
    }
}
