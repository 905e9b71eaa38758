package dev.colonnade.states;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Selection;
import dev.colonnade.states.component.ComponentMoves;
import dev.colonnade.states.table.Variants;
import java.util.Map;

/**
 * The moves allowed between the values of an enum component, which takes one byte per entity. The component is an
 * ordinary one: spawn with it, filter by {@code Query.is}, or {@code set} it, which ignores the table. This is an
 * immutable value that belongs to no world.
 */
public sealed interface StateComponent<E extends Enum<E>> permits ComponentMoves {
    /** Returns the machine of an enum, with every move allowed. */
    static <E extends Enum<E>> StateComponent<E> of(Class<E> type) {
        return new ComponentMoves<>(type, Variants.of(type));
    }

    /** Adds a move to the transition table. A machine without a table allows every move. */
    StateComponent<E> allowing(E from, E to);

    /** Returns whether the table has a move. */
    boolean allows(E from, E to);

    /**
     * Returns a move. It is checked here, so one held as a constant is checked once.
     *
     * @throws ColonnadeException {@link StateError#FORBIDDEN_MOVE} if the table lacks it
     */
    Transition<E> transition(E from, E to);

    /** Returns how many of a selection's entities hold each value, in the order of the constants. */
    Map<E, Integer> count(Selection selection);
}
