package dev.colonnade.states.stack;

import dev.colonnade.core.Component;
import dev.colonnade.core.Query;
import dev.colonnade.core.World;
import dev.colonnade.core.attachment.WorldAttachments;
import dev.colonnade.core.spi.Image;
import dev.colonnade.core.spi.Section;
import dev.colonnade.states.table.StoredVariants;
import dev.colonnade.states.table.Variants;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A world's stacks in snapshots, checkpoints and the hash. The stacks of a transient key are transient. */
final class StacksSection implements Section {
    private final World world;
    private final WorldAttachments attachments;

    /** In order of name. */
    private final Collection<Automaton<?>> machines;

    StacksSection(World world, Collection<Automaton<?>> machines) {
        this.world = world;
        this.attachments = WorldAttachments.of(world);
        this.machines = machines;
    }

    @Override
    public String name() {
        return "pushdown stacks";
    }

    @Override
    public boolean isPerEntity() {
        return true;
    }

    @Override
    public void save(Output out) {
        List<Automaton<?>> saved = machines.stream()
                .filter(machine -> !isTransient(machine.spec.key()))
                .toList();
        out.writeInt(saved.size());
        for (Automaton<?> machine : saved) {
            StoredVariants.write(out, machine.spec.states());
            SavedStacks.write(
                    out,
                    machine.stacks,
                    attachments.handles(
                            world.select(Query.all().with(machine.spec.key()).includingDisabled())));
        }
    }

    @Override
    public Change restore(Input in) {
        Change adding = importFrom(in);
        return () -> {
            reset().apply();
            adding.apply();
        };
    }

    @Override
    public Change reset() {
        return () -> machines.forEach(machine -> machine.stacks.clear());
    }

    @Override
    public Change importFrom(Input in) {
        List<Variants<?>> known = machines.stream()
                .<Variants<?>>map(machine -> machine.spec.states())
                .toList();
        Map<String, SavedStacks> saved = StoredVariants.readAll(in, known, names -> SavedStacks.read(in, names));
        Function<Automaton<?>, SavedStacks> stacksOf =
                machine -> saved.getOrDefault(machine.spec.name(), new SavedStacks());
        machines.forEach(machine -> stacksOf.apply(machine).reserveIn(machine));
        return () -> machines.forEach(machine -> stacksOf.apply(machine).addTo(machine, world));
    }

    @Override
    public Image newImage() {
        return new Image() {
            private final Map<Stacks, Stacks> copies = new HashMap<>();

            @Override
            public void prepareCapture() {
                machines.forEach(machine -> copyOf(machine).reserveLike(machine.stacks));
            }

            @Override
            public void capture() {
                machines.forEach(machine -> copyOf(machine).copyFrom(machine.stacks));
            }

            // The machine needs no more memory: it had every page at the capture, and gives none back.
            @Override
            public void rewind() {
                machines.forEach(machine -> machine.stacks.copyFrom(copyOf(machine)));
            }

            @Override
            public void release() {
                copies.values().forEach(Stacks::release);
            }

            private Stacks copyOf(Automaton<?> machine) {
                return copies.computeIfAbsent(machine.stacks, _ -> new Stacks(attachments, machine.spec.depth()));
            }
        };
    }

    private boolean isTransient(Class<?> key) {
        return world.descriptors().stream()
                .anyMatch(each -> each instanceof Component<?> component
                        && component.type().equals(key)
                        && component.isTransient());
    }
}
