package dev.colonnade.states.world;

import dev.colonnade.core.World;
import dev.colonnade.core.attachment.WorldAttachments;
import dev.colonnade.core.spi.Condition;
import dev.colonnade.states.StateMachine;
import dev.colonnade.states.table.Variants;
import java.util.List;
import java.util.function.Predicate;

/** A world state's description. */
public record MachineSpec<S>(Variants<S> table, boolean entersDefault) implements StateMachine<S> {
    private record InState(MachineSpec<?> spec, int variant) implements Condition {
        @Override
        public boolean isStable() {
            return true;
        }

        @Override
        public boolean reads(Object subject) {
            return spec.equals(subject);
        }

        @Override
        public boolean test(World world) {
            Machines machines = WorldAttachments.find(world, Machines.class);
            Machine machine = machines == null ? null : machines.findByName(spec);
            return machine != null && machine.current == variant;
        }
    }

    @Override
    public StateMachine<S> named(String name) {
        return new MachineSpec<>(table.named(name), entersDefault);
    }

    @Override
    public StateMachine<S> allowing(S from, S to) {
        return new MachineSpec<>(table.allowing(from, to), entersDefault);
    }

    @Override
    public StateMachine<S> enteringDefault() {
        return new MachineSpec<>(table, true);
    }

    @Override
    public String name() {
        return table.machine();
    }

    @Override
    public List<S> variants() {
        return table.values();
    }

    @Override
    public boolean allows(S from, S to) {
        return table.allows(table.indexOf(from), table.indexOf(to));
    }

    @Override
    public Predicate<World> is(S variant) {
        return new InState(this, table.indexOf(variant));
    }

    @Override
    public String toString() {
        return name() + variants();
    }
}
