package dev.colonnade.scheduler;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.scheduler.clock.FixedClock;

/** A schedule's time, for the world's thread. Snapshots and checkpoints hold all of it but the length of a step. */
public sealed interface Clock permits FixedClock {
    /** Returns the seconds per fixed step. */
    double fixedStep();

    /** Returns the scaled seconds that frames have covered. */
    double time();

    /** Returns the number of frames that have ended. */
    long frames();

    /** Returns the number of fixed steps that have ended. */
    long steps();

    /** Returns how far the clock is between two fixed steps, in [0, 1). */
    double alpha();

    /** Returns what each frame's {@code dt} is multiplied by. */
    double timeScale();

    /**
     * Slows or speeds time from the next frame on. With 0 it is paused: frames run, but no fixed step.
     *
     * @throws ColonnadeException {@link CoreError#INVALID_ARGUMENT} if it is negative or not finite
     */
    void setTimeScale(double scale);
}
