package dev.colonnade.states.world;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.World;
import dev.colonnade.core.attachment.WorldAttachments;
import dev.colonnade.core.spi.Condition;
import dev.colonnade.memory.Bits;
import dev.colonnade.states.StateMachine;
import dev.colonnade.states.table.Variants;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A world state's description. */
public record MachineSpec<S>(Variants<S> table, boolean entersDefault, Dependence dependence)
        implements StateMachine<S> {
    private static final int ANY_VARIANT = -1;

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
            return machine != null && machine.active && (machine.current == variant || variant == ANY_VARIANT);
        }
    }

    public static <S> MachineSpec<S> of(Variants<S> table) {
        return new MachineSpec<>(table, false, Dependence.NONE);
    }

    @Override
    public StateMachine<S> named(String name) {
        return new MachineSpec<>(table.named(name), entersDefault, dependence);
    }

    @Override
    public StateMachine<S> allowing(S from, S to) {
        if (isComputed()) {
            throw computedWithTable();
        }
        return new MachineSpec<>(table.allowing(from, to), entersDefault, dependence);
    }

    @Override
    public StateMachine<S> enteringDefault() {
        return new MachineSpec<>(table, true, dependence);
    }

    @Override
    public <P> StateMachine<S> within(StateMachine<P> parent, P variant) {
        MachineSpec<P> spec = (MachineSpec<P>) Objects.requireNonNull(parent, "parent");
        if (dependence.parent() != null && !dependence.parent().equals(spec)) {
            throw CoreError.INVALID_ARGUMENT.because(
                    "Machine '" + name() + "' is already within " + dependence.parent() + ".",
                    "Give it one parent, which may be computed from two machines.");
        }
        Bits within = dependence.within().with(spec.indexOf(variant));
        return new MachineSpec<>(
                table, entersDefault, new Dependence(spec, within, dependence.sources(), dependence.results()));
    }

    @Override
    public <A> StateMachine<S> computedFrom(StateMachine<A> source, Function<? super A, ? extends S> function) {
        Objects.requireNonNull(function, "function");
        return computed(
                List.of((MachineSpec<A>) Objects.requireNonNull(source, "source")),
                source.variants().stream().map(function));
    }

    @Override
    public <A, B> StateMachine<S> computedFrom(
            StateMachine<A> first, StateMachine<B> second, BiFunction<? super A, ? super B, ? extends S> function) {
        Objects.requireNonNull(function, "function");
        return computed(
                List.of((MachineSpec<A>) Objects.requireNonNull(first, "first"), (MachineSpec<B>)
                        Objects.requireNonNull(second, "second")),
                first.variants().stream()
                        .flatMap(a -> second.variants().stream().map(b -> function.apply(a, b))));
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
    public S defaultVariant() {
        return table.get(0);
    }

    @Override
    public int indexOf(S variant) {
        return table.indexOf(variant);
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
    public Predicate<World> isActive() {
        return new InState(this, ANY_VARIANT);
    }

    @Override
    public String toString() {
        return name() + variants();
    }

    boolean isComputed() {
        return !dependence.sources().isEmpty();
    }

    /** Keeps the results and not the function, so that the machine stays a value, and no frame can fail in it. */
    private StateMachine<S> computed(List<MachineSpec<?>> sources, Stream<? extends S> results) {
        if (isComputed()) {
            throw CoreError.INVALID_ARGUMENT.because(
                    "Machine '" + name() + "' is already computed from " + dependence.sources() + ".",
                    "Keep one computedFrom.");
        }
        if (!table.moves().equals(Bits.EMPTY)) {
            throw computedWithTable();
        }
        List<Integer> indices = results.map(table::indexOf).toList();
        return new MachineSpec<>(
                table, entersDefault, new Dependence(dependence.parent(), dependence.within(), sources, indices));
    }

    private ColonnadeException computedWithTable() {
        return CoreError.INVALID_ARGUMENT.because(
                "Machine '" + name() + "' cannot both be computed and have a transition table.",
                "Give the table to its sources.");
    }
}
