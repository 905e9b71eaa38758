package dev.colonnade.states.world;

import dev.colonnade.core.spi.Image;
import dev.colonnade.core.spi.Section;
import dev.colonnade.states.table.StoredVariants;
import dev.colonnade.states.table.Variants;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A world's machines in snapshots, checkpoints and the hash. A machine that was not saved goes back to its start. */
final class MachinesSection implements Section {
    private final Machines machines;

    MachinesSection(Machines machines) {
        this.machines = machines;
    }

    @Override
    public String name() {
        return "world states";
    }

    @Override
    public boolean isPerEntity() {
        return true;
    }

    @Override
    public void save(Output out) {
        out.writeInt(machines.installed().size());
        machines.installed().stream()
                .sorted(Comparator.comparing(machine -> machine.spec.name()))
                .forEach(machine -> {
                    StoredVariants.write(out, machine.spec.table());
                    SavedMachine.of(machine).write(out);
                });
    }

    @Override
    public Change restore(Input in) {
        Map<String, SavedMachine> saved = read(in);
        return replacing(spec -> saved.get(spec.name()));
    }

    @Override
    public Change reset() {
        return replacing(_ -> null);
    }

    @Override
    public Change importFrom(Input in) {
        Map<String, SavedMachine> saved = read(in);
        Function<MachineSpec<?>, @Nullable SavedMachine> bySpec = spec -> saved.get(spec.name());
        reserve(bySpec);
        return () -> forEachSaved(bySpec, (machine, values) -> values.addTo(machine.markers));
    }

    @Override
    public Image newImage() {
        return new Image() {
            private final Map<MachineSpec<?>, SavedMachine> saved = new HashMap<>();

            @Override
            public void prepareRewind() {
                reserve(saved::get);
            }

            @Override
            public void capture() {
                saved.clear();
                machines.all().forEach(machine -> saved.put(machine.spec, SavedMachine.of(machine)));
            }

            @Override
            public void rewind() {
                replace(saved::get);
            }
        };
    }

    private Map<String, SavedMachine> read(Input in) {
        List<Variants<?>> known = machines.installed().stream()
                .<Variants<?>>map(machine -> machine.spec.table())
                .toList();
        return StoredVariants.readAll(in, known, names -> SavedMachine.read(in, names));
    }

    private Change replacing(Function<MachineSpec<?>, @Nullable SavedMachine> saved) {
        reserve(saved);
        return () -> replace(saved);
    }

    private void reserve(Function<MachineSpec<?>, @Nullable SavedMachine> saved) {
        forEachSaved(saved, (machine, values) -> values.reserveIn(machine.markers));
    }

    private void replace(Function<MachineSpec<?>, @Nullable SavedMachine> saved) {
        machines.all().forEach(machine -> machine.markers.clear());
        forEachSaved(saved, (machine, values) -> values.giveTo(machine));
        // In the order installed, because a machine's start depends on its parent and its sources.
        machines.installed().stream()
                .filter(machine -> saved.apply(machine.spec) == null)
                .forEach(Machine::start);
    }

    private void forEachSaved(
            Function<MachineSpec<?>, @Nullable SavedMachine> saved, BiConsumer<Machine, SavedMachine> action) {
        for (Machine machine : machines.all()) {
            SavedMachine values = saved.apply(machine.spec);
            if (values != null) {
                action.accept(machine, values);
            }
        }
    }
}
