package dev.colonnade.scheduler.plan;

import dev.colonnade.scheduler.Phase;
import dev.colonnade.scheduler.SchedulerError;
import dev.colonnade.scheduler.system.Definition;
import dev.colonnade.scheduler.system.GroupGate;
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

/** Gives systems what their groups carry, and puts them in the order in which they run. */
public final class RunningOrder {
    private final Collection<Definition> systems;
    private final Collection<Placement> groups;
    private final Map<String, List<Placement>> groupsByName = new HashMap<>();

    /** Takes the systems in the order of registration, and the groups' settings, of which one may have several. */
    public RunningOrder(Collection<Definition> systems, Collection<Placement> groups) {
        this.systems = systems;
        this.groups = groups;
        for (Placement group : groups) {
            groupsByName.computeIfAbsent(group.name, _ -> new ArrayList<>()).add(group);
        }
    }

    /** Sets each system's phase and returns them all in order, or throws if the settings contradict each other. */
    public List<Definition> sort() {
        boolean constrained = !groups.isEmpty();
        for (Definition system : systems) {
            system.phase = phaseOf(system);
            constrained |= !system.placement.before.isEmpty() || !system.placement.after.isEmpty();
        }
        List<Definition> sorted = new ArrayList<>(systems);
        sorted.sort(
                (a, b) -> a.phase != b.phase ? a.phase.compareTo(b.phase) : Integer.compare(b.priority, a.priority));
        return constrained ? new OrderGraph(sorted, groups).sort() : sorted;
    }

    /** Throws if a setting that is new since the last call names what the schedule lacks. */
    public void checkNames() {
        Set<String> known = new LinkedHashSet<>();
        Set<String> usedGroups = new HashSet<>();
        List<Placement> all = new ArrayList<>(groups);
        for (Definition system : systems) {
            known.add(system.name);
            usedGroups.addAll(system.groups);
            known.addAll(system.groups);
            all.add(system.placement);
        }
        known.addAll(groupsByName.keySet());
        for (Placement placement : all) {
            checkKnown(placement, "before", placement.before, known);
            checkKnown(placement, "after", placement.after, known);
            usedGroups.addAll(placement.before);
            usedGroups.addAll(placement.after);
        }
        for (Placement group : groups) {
            if (!group.checked && !usedGroups.contains(group.name)) {
                throw SchedulerError.UNKNOWN_GROUP.because(
                        "The group '" + group.name + "' is configured, but no system is in it and no order names it.",
                        "Correct the name, add a system with .group(...), or reset the group.");
            }
        }
        for (Placement placement : all) {
            placement.checked = true;
        }
    }

    /** Gives sorted systems the gates of their groups. */
    public void assignGates(List<Definition> sorted) {
        Map<String, GroupGate> gates = new HashMap<>();
        for (Definition system : sorted) {
            system.gates = new ArrayList<>();
            for (String group : system.groups) {
                GroupGate gate = gates.get(group);
                if (gate == null || gate.first.phase != system.phase) {
                    RunConditions conditions = new RunConditions(system.name);
                    settingsOf(group).forEach(settings -> conditions.addAll(settings.conditions));
                    gate = new GroupGate(group, conditions, system);
                    gates.put(group, gate);
                }
                if (!gate.conditions.isEmpty()) {
                    system.gates.add(gate);
                }
            }
        }
    }

    private List<Placement> settingsOf(String group) {
        return groupsByName.getOrDefault(group, List.of());
    }

    private Phase phaseOf(Definition system) {
        Phase phase = system.placement.phase;
        String source = "its own setting";
        for (String group : system.groups) {
            for (Placement settings : settingsOf(group)) {
                if (phase == null) {
                    phase = settings.phase;
                    source = "the group '" + group + "'";
                } else if (settings.phase != null && settings.phase != phase) {
                    throw SchedulerError.INVALID_ORDER.because(
                            "System '" + system.name + "' is in " + phase + " by " + source + ", and in "
                                    + settings.phase + " by the group '" + group + "'.",
                            "Keep one of the two phases.");
                }
            }
        }
        return phase == null ? Phase.UPDATE : phase;
    }

    private static void checkKnown(Placement placement, String word, Set<String> names, Set<String> known) {
        for (String name : names) {
            if (!placement.checked && !known.contains(name)) {
                throw SchedulerError.UNKNOWN_SYSTEM.because(
                        "'" + placement.name + "' is to run " + word + " '" + name
                                + "', but no system or group has that name.",
                        "Correct it, or add that system before the next frame. The names are: " + known + ".");
            }
        }
    }
}
