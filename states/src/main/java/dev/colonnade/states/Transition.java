package dev.colonnade.states;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Selection;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Frame;
import dev.colonnade.states.component.CheckedMove;

/**
 * A move of a state component, made only where the value is still {@link #from}. It is an ordinary write: immediate,
 * seen by {@code changed}, and rolled back with a failed system. A worker system declares that it writes the enum.
 */
public sealed interface Transition<E extends Enum<E>> permits CheckedMove {
    /** Returns the value that an entity must hold. */
    E from();

    /** Returns the value that it gets. */
    E to();

    /**
     * Moves one entity.
     *
     * @throws ColonnadeException {@link CoreError#DEAD_ENTITY} or {@link CoreError#MISSING_COMPONENT}
     */
    Outcome<E> apply(World world, Entity entity);

    /** Moves one entity from inside a system: on a worker, the one being visited. */
    Outcome<E> apply(Frame frame, Entity entity);

    /** Moves every entity of a selection that holds {@link #from}, and returns their number. */
    int apply(Selection selection);

    /**
     * What became of one entity.
     *
     * @param moved whether it moved; if not, there was a mismatch and nothing was written
     * @param actual the value that it held
     */
    record Outcome<E extends Enum<E>>(boolean moved, E actual) {}
}
