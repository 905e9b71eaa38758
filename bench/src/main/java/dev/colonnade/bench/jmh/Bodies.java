package dev.colonnade.bench.jmh;

import dev.colonnade.core.Bundle;
import dev.colonnade.core.World;

/** The entities that the engine's benchmarks work on. */
final class Bodies {
    record Position(float x, float y, float z) {}

    record Velocity(float x, float y, float z) {}

    record Body(Position position, Velocity velocity) implements Bundle {}

    /** The bytes of a body's fields. */
    static final int FIELD_BYTES = 6 * Float.BYTES;

    static final float DT = 1f / 60;

    private Bodies() {}

    static World world(int entities) {
        World world = World.create();
        spawn(world, entities);
        return world;
    }

    static void spawn(World world, int entities) {
        world.spawnMany(entities, Body.class, i -> new Body(new Position(i, i, i), new Velocity(1, 2, 3)));
    }
}
