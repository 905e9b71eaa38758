package dev.colonnade.examples.particles;

/** How fast a particle moves, in field units per second. */
record Velocity(float x, float y) {
    /** The share of its speed that a particle loses in a second. */
    private static final float DRAG = 0.12f;
    /** The share of its speed that a particle keeps when it hits a wall. */
    private static final float BOUNCE = 0.8f;

    Velocity dragged(float dt) {
        float kept = 1 - DRAG * dt;
        return new Velocity(x * kept, y * kept);
    }

    Velocity bounced(Position at) {
        return new Velocity(bounced(x, at.x(), Position.HALF_WIDTH), bounced(y, at.y(), Position.HALF_HEIGHT));
    }

    /** Only a particle that is still heading outwards turns, so none is trapped behind a wall. */
    private static float bounced(float speed, float coordinate, float wall) {
        return Math.abs(coordinate) > wall && coordinate * speed > 0 ? -BOUNCE * speed : speed;
    }
}
