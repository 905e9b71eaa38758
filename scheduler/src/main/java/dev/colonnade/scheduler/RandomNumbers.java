package dev.colonnade.scheduler;

import dev.colonnade.scheduler.clock.Distributions;
import java.util.random.RandomGenerator;

/**
 * The current entity's random numbers. They depend only on the world's seed, the step, the system's name, the entity and
 * what it has drawn before, and have the same bits on every processor. A {@code columns} system draws for the first
 * entity of its rows, and a {@code run} system for no entity.
 *
 * <p>A range includes its origin but not its bound. One that is empty or infinite throws {@code INVALID_ARGUMENT}.
 */
public sealed interface RandomNumbers permits Tick, Distributions {
    /** Returns any {@code int}. */
    int randomInt();

    /** Returns a number from 0 up to a bound. Each value's chance is within 2⁻³² of even. */
    int randomInt(int bound);

    /** Returns a number in a range. Each value's chance is within 2⁻³² of even. */
    int randomInt(int origin, int bound);

    /** Returns any {@code long}. */
    long randomLong();

    /** Returns a number from 0 up to a bound. */
    long randomLong(long bound);

    /** Returns a number in a range. Each value's chance is within 2⁻⁶⁴ of even. */
    long randomLong(long origin, long bound);

    /** Returns a multiple of 2⁻²⁴ in [0, 1). For a rare event, use {@link #chance}. */
    float randomFloat();

    /** Returns a number in a range. */
    float randomFloat(float origin, float bound);

    /** Returns a multiple of 2⁻⁵³ in [0, 1). */
    double randomDouble();

    /** Returns a number in a range. */
    double randomDouble(double origin, double bound);

    /**
     * Returns a number from the normal distribution with mean 0 and standard deviation 1. It is a product of two floats,
     * so it follows that distribution to about seven digits, out to nine standard deviations.
     */
    double randomGaussian();

    /** Returns a number from a normal distribution. */
    double randomGaussian(double mean, double standardDeviation);

    /** Returns a number from the exponential distribution with mean 1. Divide it by a rate for a waiting time. */
    double randomExponential();

    /**
     * Returns true with a probability, which is kept to within 2⁻⁵³: never for 0 or less, and always for 1 or more. NaN
     * throws {@code INVALID_ARGUMENT}.
     */
    boolean chance(double probability);

    /** Returns the same numbers as a generator, for other libraries' distributions and for shuffling a list. */
    RandomGenerator random();
}
