package dev.colonnade.examples.epidemic;

import dev.colonnade.core.Component;
import dev.colonnade.core.FloatField;
import java.util.SplittableRandom;

/** A place on a square that wraps around. It has one unit of area per agent. */
record Position(float x, float y) {
    static final FloatField X = Component.of(Position.class).floatField("x");
    static final FloatField Y = Component.of(Position.class).floatField("y");

    static Position anywhere(SplittableRandom random, float side) {
        return new Position(random.nextFloat(side), random.nextFloat(side));
    }

    /** Moves by less than one side's length. */
    Position moved(float dx, float dy, float side) {
        return new Position(wrap(x + dx, side), wrap(y + dy, side));
    }

    private static float wrap(float value, float side) {
        return value < 0 ? value + side : value >= side ? value - side : value;
    }
}
