package dev.colonnade.scheduler.plan;

import dev.colonnade.core.spi.StableCondition;
import dev.colonnade.scheduler.Phase;
import dev.colonnade.scheduler.system.LiveSystem;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Cuts a phase into groups. It never reorders systems, so a parallel run gives the result of the serial order. */
public final class Planner {
    private Planner() {}

    /** Plans one phase of systems that are given in the order of registration. */
    public static List<Group> plan(List<LiveSystem> systems, Phase phase) {
        List<LiveSystem> ordered = systems.stream()
                .filter(system -> system.definition.phase == phase)
                .sorted(Comparator.<LiveSystem>comparingInt(system -> system.definition.priority).reversed())
                .toList();
        List<Group> groups = new ArrayList<>();
        for (LiveSystem system : ordered) {
            Optional<String> reason = groups.isEmpty() ? Optional.of("") : separation(groups.getLast(), system);
            reason.ifPresent(why -> groups.add(new Group(new ArrayList<>(), why)));
            groups.getLast().systems().add(system);
        }
        return groups;
    }

    /** Says why a system cannot join the group before it, if it cannot. */
    private static Optional<String> separation(Group group, LiveSystem system) {
        if (!system.isWorker() || !group.onWorkers()) {
            return Optional.of("'" + (system.isWorker() ? group.systems().getFirst() : system).name + "' runs on the calling thread");
        }
        return looksAtTheWorldFirst(system)
                .or(() -> group.systems().stream().flatMap(earlier -> conflict(earlier, system).stream()).findFirst());
    }

    private static Optional<String> looksAtTheWorldFirst(LiveSystem system) {
        if (system.arrivals != null) {
            return Optional.of("'" + system.name + "' has an onEntityEnter callback");
        }
        return system.definition.conditions.stream().allMatch(StableCondition.class::isInstance)
                ? Optional.empty()
                : Optional.of("the runIf condition of '" + system.name + "' may read what earlier systems write");
    }

    private static Optional<String> conflict(LiveSystem earlier, LiveSystem later) {
        return later.participant.conflictWith(earlier.participant)
                .or(() -> later.definition.services.stream().filter(earlier.definition.services::contains).map(service -> "the service " + service.getSimpleName()).findFirst())
                .map(subject -> "'" + later.name + "' conflicts with '" + earlier.name + "' over " + subject);
    }
}
