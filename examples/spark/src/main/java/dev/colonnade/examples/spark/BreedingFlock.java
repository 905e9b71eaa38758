package dev.colonnade.examples.spark;

import dev.colonnade.core.Component;
import dev.colonnade.core.World;
import dev.colonnade.examples.models.Flocking;
import dev.colonnade.examples.models.Flocking.Bird;
import dev.colonnade.scheduler.Schedule;
import dev.colonnade.spark.ShardedModel;
import java.util.function.DoublePredicate;
import java.util.random.RandomGenerator;

/** {@link Flocking}, all at once. In each step a few birds breed and a few die. */
record BreedingFlock(int agents) implements ShardedModel {
    record Id(long value) {}

    private static final double SIGHT = 5;
    private static final double AREA_PER_BIRD = 50;
    private static final double TURNOVER = 0.002;

    @Override
    public double halo() {
        return SIGHT;
    }

    @Override
    public void install(Schedule schedule) {
        schedule.world().define(Component.of(Id.class).asIdentity());
        new Flocking(agents, side(), SIGHT, true).addSystems(schedule);
        schedule.system("breed and die").concurrent().forEach(Bird.class, (self, bird, frame) -> {
            float fate = frame.randomFloat();
            if (fate < TURNOVER) {
                frame.commands().despawn(self);
            } else if (fate < 2 * TURNOVER) {
                frame.commands().spawnLater(new Bird(bird.x(), bird.y(), -bird.vy(), bird.vx()));
            }
        });
    }

    @Override
    public void populate(World world, DoublePredicate isHere) {
        RandomGenerator random = world.newRandom("birds");
        double side = side();
        for (int i = 0; i < agents; i++) {
            double x = random.nextDouble(side), y = random.nextDouble(side);
            Bird bird = new Bird(x, y, random.nextDouble(-1, 1), random.nextDouble(-1, 1));
            if (isHere.test(y)) {
                world.spawn(new Id(i), bird);
            }
        }
    }

    private double side() {
        return Math.max(100, Math.sqrt(agents * AREA_PER_BIRD));
    }
}
