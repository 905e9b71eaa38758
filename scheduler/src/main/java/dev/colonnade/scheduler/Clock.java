package dev.colonnade.scheduler;

import dev.colonnade.scheduler.clock.FixedClock;

/** A schedule's time. */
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

    /** Slows or speeds time from the next frame on. With 0 it is paused: frames run, but no fixed step. */
    void setTimeScale(double scale);
}
