package dev.colonnade.bench.soak;

import dev.colonnade.core.Bundle;
import java.util.SplittableRandom;

/** The components that every entity of the soak has. */
record Being(Serial serial, Position position, Velocity velocity, Age age, Score score, Echo echo, Mood mood)
        implements Bundle {
    static final float EXTENT = 1024;

    /** It never changes, and the entity's traits are made from it, so that data in the wrong row shows. */
    record Serial(int number) {}

    record Position(float x, float y) {}

    record Velocity(float x, float y) {}

    /** How often the system that counts it has succeeded. */
    record Age(int runs) {}

    record Score(int points) {}

    /** A copy of the score, made only where a change filter reports one. */
    record Echo(int points) {}

    enum Mood {
        CALM,
        ANGRY
    }

    static Being of(int serial) {
        var random = new SplittableRandom(serial);
        return new Being(
                new Serial(serial),
                new Position(random.nextFloat(EXTENT), random.nextFloat(EXTENT)),
                new Velocity(random.nextFloat(60), random.nextFloat(60)),
                new Age(0),
                new Score(0),
                new Echo(0),
                random.nextBoolean() ? Mood.CALM : Mood.ANGRY);
    }
}
