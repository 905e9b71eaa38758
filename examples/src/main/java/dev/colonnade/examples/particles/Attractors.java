package dev.colonnade.examples.particles;

/** The resource that holds the three bodies which pull the particles. */
record Attractors(Attractor first, Attractor second, Attractor third) {
    /** Keeps the pull finite at an attractor's centre. */
    private static final float SOFTENING = 0.03f;

    record Attractor(float x, float y, float mass) {
        Velocity pull(Velocity velocity, Position at, float dt) {
            float dx = x - at.x();
            float dy = y - at.y();
            float squared = dx * dx + dy * dy + SOFTENING;
            float gain = mass * dt / (squared * (float) Math.sqrt(squared));
            return new Velocity(velocity.x() + dx * gain, velocity.y() + dy * gain);
        }
    }

    /** Returns where the attractors are at a time, in seconds. */
    static Attractors at(double time) {
        return new Attractors(
                circling(0.30 * time, 0.62, 0.2f),
                circling(0.30 * time + 2.6, 0.72, 0.17f),
                circling(0.30 * time + 4.3, 0.25, 0.08f));
    }

    /** {@code StrictMath} gives the same bits on every machine, and so the same checksum. */
    private static Attractor circling(double angle, double radius, float mass) {
        return new Attractor(
                (float) (1.4 * radius * StrictMath.cos(angle)), (float) (0.7 * radius * StrictMath.sin(angle)), mass);
    }

    Velocity pull(Velocity velocity, Position at, float dt) {
        return third.pull(second.pull(first.pull(velocity, at, dt), at, dt), at, dt);
    }
}
