package dev.colonnade.examples.game;

import dev.colonnade.core.Entity;
import dev.colonnade.core.Grid;
import dev.colonnade.core.Query;
import dev.colonnade.core.Relation;
import dev.colonnade.core.Resource;
import dev.colonnade.core.World;
import dev.colonnade.examples.game.Key.Stick;
import dev.colonnade.examples.game.Movement.Motion;
import dev.colonnade.examples.game.Movement.Mount;
import dev.colonnade.examples.game.Movement.Position;
import dev.colonnade.examples.game.Swarm.Lure;
import dev.colonnade.examples.game.Weapons.Scored;
import dev.colonnade.scheduler.Plugin;
import dev.colonnade.scheduler.Schedule;
import dev.colonnade.scheduler.Tick;
import java.util.List;

/** The ship that the player steers. It lures the swarm, is bitten by it, and builds towers with what they earn. */
record Player() implements Plugin {
    record Ship(float topSpeed) {}

    /** From 1, which is whole, to 0. */
    record Health(float left) {}

    /** Belongs to the root of a level. */
    record Score(int points, int gold) {}

    static final int TOWER_PRICE = 5000;

    private static final float REACH = 12;
    private static final float HEALING = 0.03f;
    private static final float BITE = 0.002f;

    @Override
    public List<Class<? extends Plugin>> needs() {
        return List.of(Weapons.class);
    }

    @Override
    public void install(Schedule schedule) {
        var world = schedule.world();
        world.define(
                Ship.class, Health.class, Score.class, Resource.of(Stick.class).notSaved());
        world.resources().set(new Stick(Vec.ZERO));
        world.hooks()
                .on(
                        Scored.class,
                        (entity, scored) -> world.find(entity, Score.class)
                                .ifPresent(score -> world.set(
                                        entity,
                                        new Score(score.points() + scored.hits(), score.gold() + scored.hits()))));

        schedule.system("lure")
                .group("sense")
                .forEach(
                        Ship.class,
                        Position.class,
                        (_, _, position, frame) -> frame.setResource(new Lure(position.at())));
        schedule.system("bite")
                .group("sense")
                .readsResource(Grid.class)
                .update(Health.class, Position.class, Player::bite);
        schedule.system("pilot")
                .group("steer")
                .readsResource(Stick.class)
                .update(Motion.class, Ship.class, (motion, ship, tick) -> {
                    Vec wish = tick.resource(Stick.class).direction().unit();
                    return wish.length() > 0 ? new Motion(wish, ship.topSpeed()) : new Motion(motion.facing(), 0);
                });
        schedule.system("confine")
                .group("move")
                .after("advance")
                .where(Query.all().with(Ship.class))
                .update(
                        Position.class,
                        (position, _) -> new Position(new Vec(
                                Math.clamp(position.at().x(), -Display.WIDTH / 2f, Display.WIDTH / 2f),
                                Math.clamp(position.at().y(), -Display.HEIGHT / 2f, Display.HEIGHT / 2f))));
    }

    /** Builds a tower where the ship is, if there is gold for it. */
    static void build(World world) {
        Entity level = world.select(Query.all().with(Score.class)).entities().getFirst();
        Score score = world.get(level, Score.class);
        if (score.gold() >= TOWER_PRICE) {
            world.set(level, new Score(score.points(), score.gold() - TOWER_PRICE));
            world.spawn(
                    Levels.TOWER.relate(Relation.PARENT, level),
                    new Mount(world.resources().get(Lure.class).at()));
        }
    }

    private static Health bite(Health health, Position position, Tick tick) {
        int biting = 0;
        for (var near = tick.resource(Grid.class)
                        .cursor()
                        .within(position.at().x(), position.at().y(), REACH);
                near.next(); ) {
            biting++;
        }
        return new Health(Math.clamp(health.left() + (HEALING - BITE * biting) * tick.dt(), 0, 1));
    }
}
