package dev.colonnade.scheduler.plan;

import dev.colonnade.core.conflict.Conflicts;
import dev.colonnade.scheduler.Phase;
import dev.colonnade.scheduler.system.Definition;
import dev.colonnade.scheduler.system.GroupGate;
import dev.colonnade.scheduler.system.LiveSystem;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Cuts a phase into groups. It never reorders systems, so a parallel run gives the result of the serial order. */
public final class Planner {
    private Planner() {}

    /** Plans one phase of systems that are given in running order. */
    public static List<Group> plan(List<LiveSystem> systems, Phase phase, boolean fusion) {
        List<LiveSystem> ordered = new ArrayList<>();
        for (LiveSystem system : systems) {
            if (system.definition.phase == phase) {
                ordered.add(system);
            }
        }
        List<Group> groups = new ArrayList<>();
        Claims last = new Claims();
        for (int start = 0; start < ordered.size(); ) {
            List<LiveSystem> chain = ordered.subList(start, fusion ? endOfChain(ordered, start) : start + 1);
            if (chain.size() > 1 && anyConflict(chain)) {
                String reason = separation(groups, last, chain.getFirst()).orElse("its systems are fused");
                groups.add(new Group(chain, reason, true));
                last.clear();
                chain.forEach(last::add);
            } else {
                for (LiveSystem system : chain) {
                    separation(groups, last, system).ifPresent(why -> {
                        groups.add(new Group(new ArrayList<>(), why, false));
                        last.clear();
                    });
                    groups.getLast().systems().add(system);
                    last.add(system);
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
                && otherPeriod(ordered.get(start), ordered.get(end)).isEmpty()
                && looksAtTheWorldFirst(ordered.get(end)).isEmpty()) {
            end++;
        }
        return end;
    }

    // Systems without a conflict can share a group anyway, and with systems that are not lifted too.
    private static boolean anyConflict(List<LiveSystem> chain) {
        Claims earlier = new Claims();
        for (LiveSystem system : chain) {
            if (earlier.conflictWith(system).isPresent()) {
                return true;
            }
            earlier.add(system);
        }
        return false;
    }

    /** Says why a system cannot join the group before it, if it cannot. */
    private static Optional<String> separation(List<Group> groups, Claims last, LiveSystem system) {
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
                .or(() -> otherPeriod(group.systems().getFirst(), system))
                .or(() -> last.conflictWith(system).flatMap(_ -> firstConflict(group, system)))
                .or(() -> group.fused() ? Optional.of("the group before is fused") : Optional.empty());
    }

    /** Such a callback may touch anything, and is undone with the body, so its system has a group to itself. */
    private static Optional<String> greets(LiveSystem system) {
        return system.enterCallbacks.isEmpty()
                ? Optional.empty()
                : Optional.of("'" + system.name + "' has an onEntityEnter callback");
    }

    private static Optional<String> looksAtTheWorldFirst(LiveSystem system) {
        Definition definition = system.definition;
        if (definition.afterCommands) {
            return Optional.of("commands are played before '" + system.name + "'");
        }
        for (GroupGate gate : definition.gates) {
            if (gate.first == definition && !gate.conditions.isStable()) {
                return Optional.of(
                        "the runIf condition of the group '" + gate.group + "' may read what earlier systems write");
            }
        }
        return definition.placement.conditions.isStable()
                ? greets(system)
                : Optional.of("the runIf condition of '" + system.name + "' may read what earlier systems write");
    }

    /** A group's systems share their {@code dt}. */
    private static Optional<String> otherPeriod(LiveSystem earlier, LiveSystem later) {
        return Objects.equals(earlier.definition.period, later.definition.period)
                ? Optional.empty()
                : Optional.of("'" + later.name + "' has another period than '" + earlier.name + "'");
    }

    /** A conflict ends the group, so each group is searched once at most. */
    private static Optional<String> firstConflict(Group group, LiveSystem later) {
        for (LiveSystem earlier : group.systems()) {
            Claims alone = new Claims();
            alone.add(earlier);
            Optional<String> subject = alone.conflictWith(later);
            if (subject.isPresent()) {
                return Optional.of("'" + later.name + "' conflicts with '" + earlier.name + "' over " + subject.get());
            }
        }
        return Optional.empty();
    }

    /** All that some systems declare, so that one test compares another system with them all. */
    private static final class Claims {
        private Conflicts.@Nullable Footprint footprint;
        private Set<Class<?>> services = new HashSet<>();

        void add(LiveSystem system) {
            Conflicts.Footprint own = Conflicts.Footprint.of(system.binding);
            footprint = footprint == null ? own : footprint.union(own);
            services.addAll(system.definition.services);
        }

        void clear() {
            footprint = null;
            services = new HashSet<>();
        }

        /** Names what a later system would race for. */
        Optional<String> conflictWith(LiveSystem later) {
            return Optional.ofNullable(footprint)
                    .flatMap(earlier -> Conflicts.between(later.binding, earlier))
                    .or(() -> later.definition.services.stream()
                            .filter(services::contains)
                            .map(service -> "the service " + service.getSimpleName())
                            .findFirst());
        }
    }
}
