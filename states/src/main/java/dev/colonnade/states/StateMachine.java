package dev.colonnade.states;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.World;
import dev.colonnade.states.table.Variants;
import dev.colonnade.states.world.MachineSpec;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Describes a world state, such as the level: a name, 1 to 256 variants, and the moves allowed between them. The first
 * variant is the default. It is an immutable value that belongs to no world, so each setting returns a new one;
 * {@link States#install} gives it a value in a world.
 */
public sealed interface StateMachine<S> permits MachineSpec {
    /** Returns the machine whose variants are an enum's constants, under the enum's simple name. */
    static <E extends Enum<E>> StateMachine<E> of(Class<E> type) {
        return MachineSpec.of(Variants.of(type));
    }

    /**
     * Returns a machine whose variants are strings, such as levels listed in a file.
     *
     * @throws ColonnadeException {@link StateError#DEFAULT_REQUIRED} for no variants, or
     *     {@link StateError#ALREADY_DEFINED} for a repeated one
     */
    static StateMachine<String> of(String name, List<String> variants) {
        return MachineSpec.of(Variants.of(name, variants));
    }

    /** Gives the machine another name. */
    StateMachine<S> named(String name);

    /** Adds a move to the transition table. A machine without a table allows every move. */
    StateMachine<S> allowing(S from, S to);

    /** Makes the machine enter its default, callbacks included, at the start of its first frame. */
    StateMachine<S> enteringDefault();

    /**
     * Makes this a sub-state, which exists only while another machine is in a variant. It is entered after that variant,
     * at its default, and exited before it. Call this again to add further variants of the same parent.
     *
     * @throws ColonnadeException {@link CoreError#INVALID_ARGUMENT} if it already has another parent
     */
    <P> StateMachine<S> within(StateMachine<P> parent, P variant);

    /**
     * Makes the variant a function of another machine's. It then takes no requests, and exists while that one does. The
     * function is called now, once for each variant.
     *
     * @throws ColonnadeException {@link CoreError#INVALID_ARGUMENT} if it is already computed, or has a transition table
     */
    <A> StateMachine<S> computedFrom(StateMachine<A> source, Function<? super A, ? extends S> function);

    /** As {@link #computedFrom(StateMachine, Function)}, from two machines. */
    <A, B> StateMachine<S> computedFrom(
            StateMachine<A> first, StateMachine<B> second, BiFunction<? super A, ? super B, ? extends S> function);

    /** Returns the name used in errors and snapshots. */
    String name();

    /** Returns the variants, the default first. */
    List<S> variants();

    /** Returns the first variant. */
    S defaultVariant();

    /** Returns a variant's position among the {@link #variants}, or throws {@link StateError#INVALID_VARIANT}. */
    int indexOf(S variant);

    /** Returns whether the table has a move. A world may always request the variant that it is in. */
    boolean allows(S from, S to);

    /**
     * Returns the condition, for {@code runIf}, that the machine is installed and in a variant. Neither it nor its
     * combinations with others of its kind separate worker systems that could run together.
     */
    Predicate<World> is(S variant);

    /** As {@link #is}, for any variant: a sub-state is active only within its parent's. */
    Predicate<World> isActive();
}
