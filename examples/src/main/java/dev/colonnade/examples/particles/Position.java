package dev.colonnade.examples.particles;

/** Where a particle is. The walls stand at plus and minus {@link #HALF_WIDTH} and {@link #HALF_HEIGHT}. */
record Position(float x, float y) {
    static final float HALF_WIDTH = 16f / 9;
    static final float HALF_HEIGHT = 1;

    Position moved(Velocity velocity, float dt) {
        return new Position(x + velocity.x() * dt, y + velocity.y() * dt);
    }
}
