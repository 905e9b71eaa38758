package dev.colonnade.examples.particles;

import dev.colonnade.core.Bundle;

/** All components of a particle. */
record Particle(Position position, Velocity velocity, Life life) implements Bundle {
    static final float LONGEST_LIFE = 9;

    private static final float RING_WIDTH = 1.7f;
    private static final float RING_HEIGHT = 0.95f;
    private static final float LAUNCH_RATE = 0.38f;

    /**
     * Returns a particle that leaves the ring along its tangent, from two random numbers in [0, 1). Neighbours start
     * alike, so together they form a sheet, which the attractors fold.
     */
    static Particle launched(float place, float chance) {
        double angle = 2 * Math.PI * place;
        float cos = (float) StrictMath.cos(angle);
        float sin = (float) StrictMath.sin(angle);
        return new Particle(
                new Position(RING_WIDTH * cos, RING_HEIGHT * sin),
                new Velocity(-LAUNCH_RATE * RING_WIDTH * sin, LAUNCH_RATE * RING_HEIGHT * cos),
                new Life(0, LONGEST_LIFE * (float) Math.sqrt(chance)));
    }

    /** Returns this particle with a share of its life already behind it. */
    Particle aged(float share) {
        return new Particle(position, velocity, life.older(share * life.span()));
    }
}
