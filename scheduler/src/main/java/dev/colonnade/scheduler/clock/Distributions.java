package dev.colonnade.scheduler.clock;

import dev.colonnade.scheduler.Maths;
import dev.colonnade.scheduler.RandomNumbers;
import java.util.random.RandomGenerator;

/**
 * Makes every kind of random number from {@link #randomInt()}. The lifter inlines these methods as it does users' code,
 * so a kernel draws what its lambda would.
 */
public non-sealed interface Distributions extends RandomNumbers {
    @Override
    default int randomInt(int bound) {
        Draws.checkBound(bound);
        return Draws.toInt(randomInt(), bound);
    }

    @Override
    default int randomInt(int origin, int bound) {
        Draws.checkRange(origin, bound);
        return origin + Draws.toInt(randomInt(), bound - origin);
    }

    @Override
    default long randomLong() {
        return (long) randomInt() << 32 | Integer.toUnsignedLong(randomInt());
    }

    @Override
    default long randomLong(long bound) {
        return randomLong(0, bound);
    }

    @Override
    default long randomLong(long origin, long bound) {
        Draws.checkRange(origin, bound);
        return origin + Math.unsignedMultiplyHigh(randomLong(), bound - origin);
    }

    @Override
    default float randomFloat() {
        return Draws.toFloat(randomInt());
    }

    @Override
    default float randomFloat(float origin, float bound) {
        Draws.checkRange(origin, bound);
        float value = origin + randomFloat() * (bound - origin);
        return value < bound ? value : origin;
    }

    @Override
    default double randomDouble() {
        return Draws.toDouble(randomInt(), randomInt());
    }

    @Override
    default double randomDouble(double origin, double bound) {
        Draws.checkRange(origin, bound);
        double value = origin + randomDouble() * (bound - origin);
        return value < bound ? value : origin;
    }

    @Override
    default double randomGaussian() {
        // Box and Muller's method, which has no loop and no table. Floats have twice the lanes and shorter series, and
        // are as fine near 0, where the tails come from. Half a turn gives every value of the sine.
        float uniform = (randomInt() >>> 1) * 0x1p-31f + (randomInt() >>> 1 | 1) * 0x1p-62f;
        float radius = (float) Math.sqrt(-2 * Maths.log(uniform));
        return (double) radius * Maths.sin(randomInt() * (float) (Math.PI * 0x1p-32));
    }

    @Override
    default double randomGaussian(double mean, double standardDeviation) {
        return mean + standardDeviation * randomGaussian();
    }

    @Override
    default double randomExponential() {
        return 0 - Maths.log(1 - randomDouble());
    }

    @Override
    default boolean chance(double probability) {
        Draws.checkProbability(probability);
        return randomDouble() < probability;
    }

    @Override
    default RandomGenerator random() {
        return new DrawGenerator(this);
    }
}
