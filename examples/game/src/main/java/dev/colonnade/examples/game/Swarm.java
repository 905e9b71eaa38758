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
import dev.colonnade.scheduler.Frame;
import dev.colonnade.scheduler.Phase;
import dev.colonnade.scheduler.Plugin;
import dev.colonnade.scheduler.Schedule;
import dev.colonnade.scheduler.Tick;
import java.util.List;

/** Enemies hatch from nests until there are {@code size} of them, and flock towards a lure. It keeps them in a grid. */
record Swarm(int size) implements Plugin {
    record Enemy() {}

    /** Hatches its share of the missing enemies, which look like its brood. */
    record Nest(float share, Sprite brood) {}

    /** The resource that says where the swarm wants to be. */
    record Lure(Vec at) {}

    record Body(Position position, Motion motion) implements Bundle {}

    static final Query ENEMIES = Query.all().with(Enemy.class);

    private static final float SPREAD = 140;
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

        schedule.system("hatch")
                .in(Phase.FIXED_UPDATE)
                .before("scatter")
                .runIf(_ -> world.select(ENEMIES).count() < size)
                .forEach(Nest.class, Position.class, this::hatch);
        schedule.system("scatter")
                .in(Phase.FIXED_UPDATE)
                .before("sense")
                .afterCommands()
                .where(Query.all().added(Enemy.class))
                .update(Body.class, Swarm::scatter);
        schedule.system("flock")
                .group("steer")
                .where(ENEMIES)
                .readsResource(Grid.class, Lure.class)
                .update(Motion.class, Position.class, Swarm::flock);
    }

    private void hatch(Entity self, Nest nest, Position position, Frame frame) {
        int missing = size - frame.select(ENEMIES).count();
        for (int i = 0; i < Math.ceil(missing * nest.share()); i++) {
            frame.commands().spawnLater(Levels.ENEMY, position, nest.brood());
        }
    }

    /** Sends a newcomer on its way. Loaded enemies count as added too, but they are already moving. */
    private static Body scatter(Body body, Tick tick) {
        if (body.motion().speed() > 0) {
            return body;
        }
        var offset = new Vec((float) tick.randomGaussian(), (float) tick.randomGaussian());
        return new Body(
                new Position(body.position().at().plus(offset.times(SPREAD))),
                new Motion(offset.perpendicular().unit(), tick.randomFloat(55, 75)));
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
