package dev.colonnade.scheduler.clock;

import dev.colonnade.core.CoreError;

/** How often a system runs: every so many steps, or else every so many seconds. The other is 0. */
public record Period(int steps, double seconds) {
    private static final double SHORTEST = 1e-6;

    /** Sixty steps of a sixtieth may add up to just under a second. */
    private static final double TOLERANCE = 1e-9;

    public static Period ofSteps(int steps) {
        if (steps < 1) {
            throw CoreError.INVALID_ARGUMENT.because("The period is " + steps + " steps.", "Give 1 or more.");
        }
        return new Period(steps, 0);
    }

    public static Period ofSeconds(double seconds) {
        if (!(seconds >= SHORTEST) || Double.isInfinite(seconds)) {
            throw CoreError.INVALID_ARGUMENT.because(
                    "The period is " + seconds + " s.", "Give a finite time of a microsecond or more.");
        }
        return new Period(0, seconds);
    }

    /** Returns how many periods end in a step, which is counted from 0 and goes from one time to another. */
    public double endingIn(long step, double from, double to) {
        if (steps > 0) {
            return step % steps == steps - 1 ? 1 : 0;
        }
        return Math.floor(to / seconds + TOLERANCE) - Math.floor(from / seconds + TOLERANCE);
    }

    @Override
    public String toString() {
        return "every " + (steps > 0 ? steps + " steps" : seconds + " s");
    }
}
