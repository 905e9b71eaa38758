package dev.colonnade.examples.game;

import dev.colonnade.core.Component;
import dev.colonnade.core.FloatField;
import dev.colonnade.core.Relation;
import dev.colonnade.scheduler.Phase;
import dev.colonnade.scheduler.Plugin;
import dev.colonnade.scheduler.Schedule;
import dev.colonnade.scheduler.Tick;

/** Moves things, carries children along, and ends what has a lifetime. */
record Movement() implements Plugin {
    record Position(Vec at) {}

    /** The facing has a length of 1. */
    record Motion(Vec facing, float speed) {
        static final Motion STILL = new Motion(Vec.UP, 0);

        Motion steered(Vec push) {
            return new Motion(facing.plus(push).unit(), speed);
        }
    }

    /** Fixes an entity at an offset from its parent's mount or, if there is none, from the origin. */
    record Mount(Vec offset) {}

    record Lifetime(float seconds) {}

    static final FloatField X = Component.of(Position.class).floatField("at.x");
    static final FloatField Y = Component.of(Position.class).floatField("at.y");
    static final FloatField FACING_X = Component.of(Motion.class).floatField("facing.x");
    static final FloatField FACING_Y = Component.of(Motion.class).floatField("facing.y");
    static final FloatField SPEED = Component.of(Motion.class).floatField("speed");

    @Override
    public void install(Schedule schedule) {
        var world = schedule.world();
        world.define(
                Component.of(Position.class).requires(Motion.STILL),
                Motion.class,
                Component.of(Mount.class).requires(new Position(Vec.ZERO)),
                Component.of(Lifetime.class).expiresAfter("seconds"));
        world.hooks().onRemove(Lifetime.class, (entity, _) -> world.despawn(entity));

        // A step's skeleton. The other plugins put their systems into these groups.
        schedule.groups().configure("sense").in(Phase.FIXED_UPDATE).before("steer");
        schedule.groups().configure("steer").in(Phase.FIXED_UPDATE).before("move");
        schedule.groups().configure("move").in(Phase.FIXED_UPDATE);

        schedule.system("advance").group("move").update(Position.class, Motion.class, Movement::advance);
        schedule.system("carry")
                .group("move")
                .after("advance")
                .propagate(
                        Relation.PARENT,
                        Position.class,
                        Mount.class,
                        mount -> new Position(mount.offset()),
                        (parent, mount) -> new Position(parent.at().plus(mount.offset())));
    }

    private static Position advance(Position position, Motion motion, Tick tick) {
        return new Position(position.at().plus(motion.facing().times(motion.speed() * tick.dt())));
    }
}
