package dev.colonnade.examples.models;

import dev.colonnade.core.Component;
import dev.colonnade.core.DoubleField;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Grid;
import dev.colonnade.scheduler.Schedule;
import java.util.SplittableRandom;

/** Birds on a torus steer towards those in sight, match their velocity, and avoid the nearest. */
public record Flocking(int birds, double side, double sight, boolean atOnce) {
    public record Bird(double x, double y, double vx, double vy) {}

    private static final Component<Bird> BIRD = Component.of(Bird.class);
    private static final DoubleField X = BIRD.doubleField("x"), Y = BIRD.doubleField("y");
    private static final DoubleField VX = BIRD.doubleField("vx"), VY = BIRD.doubleField("vy");

    void install(Schedule schedule, SplittableRandom random) {
        schedule.world().spawnMany(birds, Bird.class, _ -> {
            double x = random.nextDouble(side), y = random.nextDouble(side);
            return new Bird(x, y, random.nextDouble(-1, 1), random.nextDouble(-1, 1));
        });
        addSystems(schedule);
    }

    public void addSystems(Schedule schedule) {
        var axes = Grid.builder(schedule.world()).wrappedAxis(X, 0, side).wrappedAxis(Y, 0, side);
        Grid grid = axes.cellSize(sight).carry(VX, VY).build();
        schedule.keepCurrent(grid);
        var fly = schedule.system("fly").readsResource(Grid.class);
        if (atOnce) {
            fly.update(Bird.class, Entity.class, (bird, self, _) -> fly(self, bird, grid));
        } else {
            fly.shuffled().forEach(Bird.class, (self, bird, frame) -> frame.set(self, fly(self, bird, grid)));
        }
    }

    private Bird fly(Entity self, Bird bird, Grid grid) {
        double steerX = 0, steerY = 0, seen = 0;
        for (var near = grid.cursor().within(bird.x(), bird.y(), sight); near.next(); ) {
            if (!near.entity().equals(self)) {
                double pull = near.distanceSquared() < 1 ? 0.03 - 0.015 : 0.03;
                steerX += pull * near.dx() + 0.05 * near.get(VX);
                steerY += pull * near.dy() + 0.05 * near.get(VY);
                seen++;
            }
        }
        double vx = bird.vx() + steerX / Math.max(seen, 1), vy = bird.vy() + steerY / Math.max(seen, 1);
        double speed = Math.sqrt(vx * vx + vy * vy);
        return new Bird(wrap(bird.x() + vx / speed), wrap(bird.y() + vy / speed), vx / speed, vy / speed);
    }

    private double wrap(double position) {
        return position - side * Math.floor(position / side);
    }
}
