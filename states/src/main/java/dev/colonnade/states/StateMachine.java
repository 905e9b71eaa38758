package dev.colonnade.states;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.World;
import dev.colonnade.states.table.Variants;
import dev.colonnade.states.world.MachineSpec;
import java.util.List;
import java.util.function.Predicate;

/**
 * Describes a world state, such as the level: a name, 1 to 256 variants, and the moves allowed between them. The first
 * variant is the default. It is an immutable value that belongs to no world, so each setting returns a new one;
 * {@link States#install} gives it a value in a world.
 */
public sealed interface StateMachine<S> permits MachineSpec {
    /** Returns the machine whose variants are an enum's constants, under the enum's simple name. */
    static <E extends Enum<E>> StateMachine<E> of(Class<E> type) {
        return new MachineSpec<>(Variants.of(type), false);
    }

    /**
     * Returns a machine whose variants are strings, such as levels listed in a file.
     *
     * @throws ColonnadeException {@link StateError#DEFAULT_REQUIRED} for no variants, or
     *     {@link StateError#ALREADY_DEFINED} for a repeated one
     */
    static StateMachine<String> of(String name, List<String> variants) {
        return new MachineSpec<>(Variants.of(name, variants), false);
    }

    /** Gives the machine another name. */
    StateMachine<S> named(String name);

    /** Adds a move to the transition table. A machine without a table allows every move. */
    StateMachine<S> allowing(S from, S to);

    /** Makes the machine enter its default, callbacks included, at the start of its first frame. */
    StateMachine<S> enteringDefault();

    /** Returns the name used in errors and snapshots. */
    String name();

    /** Returns the variants, the default first. */
    List<S> variants();

    /** Returns whether the table has a move. A world may always request the variant that it is in. */
    boolean allows(S from, S to);

    /**
     * Returns the condition, for {@code runIf}, that the machine is installed and in a variant. Neither it nor its
     * combinations with others of its kind separate worker systems that could run together.
     */
    Predicate<World> is(S variant);
}
