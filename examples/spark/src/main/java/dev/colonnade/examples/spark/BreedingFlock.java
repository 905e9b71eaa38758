package dev.colonnade.examples.spark;

import dev.colonnade.core.Component;
import dev.colonnade.core.DoubleField;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Grid;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Schedule;
import dev.colonnade.spark.ShardedModel;
import java.util.function.DoublePredicate;
import java.util.random.RandomGenerator;

/** Birds on a torus steer towards those in sight, all at once. In each step a few breed and a few die. */
record BreedingFlock(int agents) implements ShardedModel {
    record Id(long value) {}

    record Bird(double x, double y, double vx, double vy) {}

    private static final double SIGHT = 5;
    private static final double AREA_PER_BIRD = 50;
    private static final double TURNOVER = 0.002;
    private static final Component<Bird> BIRD = Component.of(Bird.class);
    private static final DoubleField X = BIRD.doubleField("x"), Y = BIRD.doubleField("y");
    private static final DoubleField VX = BIRD.doubleField("vx"), VY = BIRD.doubleField("vy");

    @Override
    public double halo() {
        return SIGHT;
    }

    @Override
    public void install(Schedule schedule) {
        double side = side();
        schedule.world().define(Component.of(Id.class).asIdentity());
        var axes = Grid.builder(schedule.world()).wrappedAxis(X, 0, side).wrappedAxis(Y, 0, side);
        Grid grid = axes.cellSize(SIGHT).carry(VX, VY).build();
        schedule.keepCurrent(grid);
        schedule.system("fly")
                .readsResource(Grid.class)
                .update(Bird.class, Entity.class, (bird, self, _) -> fly(self, bird, grid, side));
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

    private static Bird fly(Entity self, Bird bird, Grid grid, double side) {
        double steerX = 0, steerY = 0, seen = 0;
        for (var near = grid.cursor().within(bird.x(), bird.y(), SIGHT); near.next(); ) {
            if (!near.entity().equals(self)) {
                double pull = near.distanceSquared() < 1 ? 0.03 - 0.015 : 0.03;
                steerX += pull * near.dx() + 0.05 * near.get(VX);
                steerY += pull * near.dy() + 0.05 * near.get(VY);
                seen++;
            }
        }
        double vx = bird.vx() + steerX / Math.max(seen, 1), vy = bird.vy() + steerY / Math.max(seen, 1);
        double speed = Math.sqrt(vx * vx + vy * vy);
        double x = bird.x() + vx / speed, y = bird.y() + vy / speed;
        return new Bird(x - side * Math.floor(x / side), y - side * Math.floor(y / side), vx / speed, vy / speed);
    }
}
