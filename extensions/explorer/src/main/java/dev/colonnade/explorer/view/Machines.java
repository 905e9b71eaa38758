package dev.colonnade.explorer.view;

import dev.colonnade.core.Component;
import dev.colonnade.core.EnumField;
import dev.colonnade.core.Field;
import dev.colonnade.core.Query;
import dev.colonnade.core.Selection;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Schedule;
import dev.colonnade.states.Pushdown;
import dev.colonnade.states.StateMachine;
import dev.colonnade.states.States;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The world states, and how many entities are in each variant of every enum field and pushdown machine. */
public record Machines() implements View {
    record Shown(List<WorldState> worldStates, List<Census> fields, List<Census> pushdowns) {}

    record WorldState(String name, boolean active, List<Variant> variants) {}

    record Variant(String name, boolean current, boolean requested, boolean allowed) {}

    record Census(String name, List<String> variants, List<Integer> counts) {}

    public static StateMachine<?> named(Schedule schedule, String name) {
        return installed(schedule).stream()
                .filter(machine -> machine.name().equals(name))
                .findFirst()
                .orElseThrow(() -> Names.unknown("state machine", name));
    }

    @Override
    public Object show(Schedule schedule) {
        World world = schedule.world();
        Selection all = world.select(Query.all().includingDisabled());
        List<Census> fields = new ArrayList<>();
        for (Component<?> type : Names.components(world)) {
            for (Field field : type.fields()) {
                if (field instanceof EnumField<?> choice) {
                    fields.add(census(Names.key(type, field), all.countBy(choice)));
                }
            }
        }
        return new Shown(
                installed(schedule).stream()
                        .map(machine -> state(States.install(schedule), machine))
                        .toList(),
                fields,
                Pushdown.installedIn(world).stream()
                        .map(machine -> census(machine.name(), machine.count(all)))
                        .toList());
    }

    /** Asking for the states of a schedule that has none would add hooks to it. */
    private static List<StateMachine<?>> installed(Schedule schedule) {
        return schedule.inspector().report().states().isEmpty()
                ? List.of()
                : States.install(schedule).machines();
    }

    private static <S> WorldState state(States states, StateMachine<S> machine) {
        Optional<S> current = states.find(machine);
        Optional<S> requested = states.requested(machine);
        List<Variant> variants = machine.variants().stream()
                .map(variant -> new Variant(
                        Texts.show(variant),
                        current.equals(Optional.of(variant)),
                        requested.equals(Optional.of(variant)),
                        current.filter(from -> machine.allows(from, variant)).isPresent()))
                .toList();
        return new WorldState(machine.name(), current.isPresent(), variants);
    }

    private static Census census(String name, Map<?, Integer> counts) {
        return new Census(name, counts.keySet().stream().map(Texts::show).toList(), List.copyOf(counts.values()));
    }
}
