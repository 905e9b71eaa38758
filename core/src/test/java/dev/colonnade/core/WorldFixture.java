package dev.colonnade.core;

import dev.colonnade.core.ModelTypes.Point;
import java.util.List;
import org.junit.jupiter.api.AfterEach;

/** Gives each test a world in which the {@link ModelTypes} are defined. */
abstract class WorldFixture {
    final World world = ModelTypes.newWorld(World.builder());

    @AfterEach
    final void closeWorld() {
        world.close();
    }

    final Selection with(Class<?>... types) {
        return world.select(Query.all().with(types));
    }

    final int alive() {
        return world.stats().entities();
    }

    /** Spawns entities whose points count up from (0, 0), and returns all that have a point. */
    final List<Entity> spawnPoints(int count) {
        world.spawnMany(count, Point.class, i -> new Point(i, 0));
        return with(Point.class).entities();
    }
}
