package dev.colonnade.scheduler.plan;

import dev.colonnade.core.conflict.Conflicts;
import dev.colonnade.core.spi.StableCondition;
import dev.colonnade.scheduler.Phase;
import dev.colonnade.scheduler.system.LiveSystem;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Cuts a phase into groups. It never reorders systems, so a parallel run gives the result of the serial order. */
public final class Planner {
    private Planner() {}

    /** Plans one phase of systems that are given in the order of registration. */
    public static List<Group> plan(List<LiveSystem> systems, Phase phase, boolean fusion) {
        List<LiveSystem> ordered = systems.stream()
                .filter(system -> system.definition.phase == phase)
                .sorted(Comparator.<LiveSystem>comparingInt(system -> system.definition.priority)
                        .reversed())
                .toList();
        List<Group> groups = new ArrayList<>();
        for (int start = 0; start < ordered.size(); ) {
            List<LiveSystem> chain = ordered.subList(start, fusion ? endOfChain(ordered, start) : start + 1);
            if (anyConflict(chain)) {
                String reason = separation(groups, chain.getFirst()).orElse("its systems are fused");
                groups.add(new Group(chain, reason, true));
            } else {
                for (LiveSystem system : chain) {
                    separation(groups, system).ifPresent(why -> groups.add(new Group(new ArrayList<>(), why, false)));
                    groups.getLast().systems().add(system);
                }
            }
            start += chain.size();
        }
        return groups;
    }

    /** Returns the index after the last system that could be fused with the one at {@code start}. */
    private static int endOfChain(List<LiveSystem> ordered, int start) {
        int end = start + 1;
        while (end < ordered.size()
                && ordered.get(start).staysInItsRow()
                && ordered.get(end).staysInItsRow()
                && looksAtTheWorldFirst(ordered.get(end)).isEmpty()) {
            end++;
        }
        return end;
    }

    // Systems without a conflict can share a group anyway, and with systems that are not lifted too.
    private static boolean anyConflict(List<LiveSystem> chain) {
        return IntStream.range(1, chain.size())
                .anyMatch(later -> chain.subList(0, later).stream()
                        .anyMatch(earlier -> conflict(earlier, chain.get(later)).isPresent()));
    }

    /** Says why a system cannot join the group before it, if it cannot. */
    private static Optional<String> separation(List<Group> groups, LiveSystem system) {
        if (groups.isEmpty()) {
            return Optional.of("");
        }
        Group group = groups.getLast();
        if (!system.isWorker() || !group.onWorkers()) {
            return Optional.of("'" + (system.isWorker() ? group.systems().getFirst() : system).name
                    + "' runs on the calling thread");
        }
        return greets(group.systems().getFirst())
                .or(() -> looksAtTheWorldFirst(system))
                .or(() -> group.systems().stream()
                        .flatMap(earlier -> conflict(earlier, system).stream())
                        .findFirst())
                .or(() -> group.fused() ? Optional.of("the group before is fused") : Optional.empty());
    }

    /** Such a callback may touch anything, and is undone with the body, so its system has a group to itself. */
    private static Optional<String> greets(LiveSystem system) {
        return system.enterCallbacks.isEmpty()
                ? Optional.empty()
                : Optional.of("'" + system.name + "' has an onEntityEnter callback");
    }

    private static Optional<String> looksAtTheWorldFirst(LiveSystem system) {
        return system.definition.conditions.stream().allMatch(StableCondition.class::isInstance)
                ? greets(system)
                : Optional.of("the runIf condition of '" + system.name + "' may read what earlier systems write");
    }

    private static Optional<String> conflict(LiveSystem earlier, LiveSystem later) {
        return Conflicts.between(later.binding, earlier.binding)
                .or(() -> later.definition.services.stream()
                        .filter(earlier.definition.services::contains)
                        .map(service -> "the service " + service.getSimpleName())
                        .findFirst())
                .map(subject -> "'" + later.name + "' conflicts with '" + earlier.name + "' over " + subject);
    }
}
