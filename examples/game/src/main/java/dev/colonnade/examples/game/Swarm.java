package dev.colonnade.examples.game;

import static dev.colonnade.examples.game.Movement.FACING_X;
import static dev.colonnade.examples.game.Movement.FACING_Y;
import static dev.colonnade.examples.game.Movement.X;
import static dev.colonnade.examples.game.Movement.Y;

import dev.colonnade.core.Bundle;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Grid;
import dev.colonnade.core.Query;
import dev.colonnade.examples.game.Movement.Motion;
import dev.colonnade.examples.game.Movement.Position;
import dev.colonnade.examples.game.Sprite.Shape;
import dev.colonnade.scheduler.Frame;
import dev.colonnade.scheduler.Plugin;
import dev.colonnade.scheduler.Schedule;
import dev.colonnade.scheduler.Tick;
import java.util.List;

/** Enemies hatch from nests until there are {@code size} of them, and flock towards a lure. It keeps them in a grid. */
record Swarm(int size) implements Plugin {
    record Enemy() {}

    /** Hatches its share of the missing enemies, scattered around itself. */
    record Nest(float share, float spread, int colour) {}

    /** The resource that says where the swarm wants to be. */
    record Lure(Vec at) {}

    record Hatchling(Enemy enemy, Position position, Motion motion, Sprite sprite) implements Bundle {}

    static final Query ENEMIES = Query.all().with(Enemy.class);

    private static final float SIGHT = 3;
    /** With this many others in sight, an enemy stops pressing inwards. That bounds the cost of a search. */
    private static final float CROWD = 9;

    private static final float PULL = 2.5f;
    private static final float SWIRL = 1.2f;
    private static final float ALIGNMENT = 9;
    private static final float SEPARATION = 3;

    @Override
    public List<Class<? extends Plugin>> needs() {
        return List.of(Movement.class);
    }

    @Override
    public void install(Schedule schedule) {
        var world = schedule.world();
        world.define(Enemy.class, Nest.class);
        world.resources().set(new Lure(Vec.ZERO));
        Grid grid = Grid.builder(world)
                .axis(X, -1100, 1100)
                .axis(Y, -700, 700)
                .cellSize(SIGHT)
                .carry(FACING_X, FACING_Y)
                .build();
        schedule.keepCurrent(grid, ENEMIES);

        schedule.system("hatch").group("sense").forEach(Nest.class, Position.class, this::hatch);
        schedule.system("flock")
                .group("steer")
                .where(ENEMIES)
                .readsResource(Grid.class, Lure.class)
                .update(Motion.class, Position.class, Swarm::flock);
    }

    private void hatch(Entity self, Nest nest, Position position, Frame frame) {
        int missing = size - frame.select(ENEMIES).count();
        for (int i = 0; i < (int) (missing * nest.share()); i++) {
            frame.commands().spawn(hatchling(nest, position.at(), frame));
        }
    }

    private static Hatchling hatchling(Nest nest, Vec centre, Tick tick) {
        var scatter = new Vec((float) tick.randomGaussian(), (float) tick.randomGaussian());
        return new Hatchling(
                new Enemy(),
                new Position(centre.plus(scatter.times(nest.spread()))),
                new Motion(scatter.perpendicular().unit(), tick.randomFloat(55, 75)),
                new Sprite(Shape.DART, 2.2f, nest.colour()));
    }

    private static Motion flock(Motion motion, Position position, Tick tick) {
        Vec at = position.at();
        Vec heading = Vec.ZERO;
        Vec away = Vec.ZERO;
        int seen = 0;
        for (var near = tick.resource(Grid.class).cursor().within(at.x(), at.y(), SIGHT); near.next(); ) {
            heading = heading.plus(new Vec(near.get(FACING_X), near.get(FACING_Y)));
            away = away.minus(new Vec((float) near.dx(), (float) near.dy()));
            seen++;
        }
        Vec inwards = tick.resource(Lure.class).at().minus(at).unit();
        Vec push = inwards.times(PULL * Math.max(-1, 1 - seen / CROWD))
                .plus(inwards.perpendicular().times(SWIRL))
                .plus(heading.unit().times(ALIGNMENT))
                .plus(away.times(SEPARATION / SIGHT));
        return motion.steered(push.times(tick.dt()));
    }
}
