package dev.colonnade.scheduler;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Lookup;
import dev.colonnade.core.Relation;
import java.util.Optional;

/** What a system knows of the moment in which it runs. It is valid only inside the callback that receives it. */
public sealed interface Tick extends Lookup, RandomNumbers permits Frame {
    /** Returns the seconds to simulate: the fixed step in {@code FIXED_UPDATE}, the frame's scaled time elsewhere. */
    float dt();

    /** Returns {@link #dt} before it is rounded to a {@code float}. Add this one up, so that the sum does not drift. */
    double dtDouble();

    /** Returns the number of fixed steps before this one in {@code FIXED_UPDATE}, and of frames elsewhere. */
    long step();

    /** Returns how far the clock is between two fixed steps, in [0, 1). */
    float alpha();

    /**
     * Returns a resource. A worker system must have declared it.
     *
     * @throws ColonnadeException {@link CoreError#MISSING_RESOURCE} if it is not there
     */
    <T> T resource(Class<T> type);

    /** Returns the target of an entity's edge, such as its parent in {@link Relation#PARENT}. It needs no declaring. */
    Optional<Entity> target(Entity source, Relation relation);
}
