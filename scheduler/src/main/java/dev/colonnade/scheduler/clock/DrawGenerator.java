package dev.colonnade.scheduler.clock;

import dev.colonnade.scheduler.RandomNumbers;
import java.util.random.RandomGenerator;

/** A tick's numbers as a generator. The inherited methods would loop, and so neither lift nor equal the tick's own. */
public record DrawGenerator(RandomNumbers numbers) implements RandomGenerator {
    @Override
    public boolean nextBoolean() {
        return numbers.randomInt() < 0;
    }

    @Override
    public int nextInt() {
        return numbers.randomInt();
    }

    @Override
    public int nextInt(int bound) {
        return numbers.randomInt(bound);
    }

    @Override
    public int nextInt(int origin, int bound) {
        return numbers.randomInt(origin, bound);
    }

    @Override
    public long nextLong() {
        return numbers.randomLong();
    }

    @Override
    public long nextLong(long bound) {
        return numbers.randomLong(bound);
    }

    @Override
    public long nextLong(long origin, long bound) {
        return numbers.randomLong(origin, bound);
    }

    @Override
    public float nextFloat() {
        return numbers.randomFloat();
    }

    @Override
    public float nextFloat(float bound) {
        return numbers.randomFloat(0, bound);
    }

    @Override
    public float nextFloat(float origin, float bound) {
        return numbers.randomFloat(origin, bound);
    }

    @Override
    public double nextDouble() {
        return numbers.randomDouble();
    }

    @Override
    public double nextDouble(double bound) {
        return numbers.randomDouble(0, bound);
    }

    @Override
    public double nextDouble(double origin, double bound) {
        return numbers.randomDouble(origin, bound);
    }

    @Override
    public double nextGaussian() {
        return numbers.randomGaussian();
    }

    @Override
    public double nextGaussian(double mean, double standardDeviation) {
        return numbers.randomGaussian(mean, standardDeviation);
    }

    @Override
    public double nextExponential() {
        return numbers.randomExponential();
    }
}
