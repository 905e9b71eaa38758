package dev.colonnade.examples.game;

import dev.colonnade.core.Entity;
import dev.colonnade.core.Grid;
import dev.colonnade.core.Query;
import dev.colonnade.core.Relation;
import dev.colonnade.examples.game.Movement.Motion;
import dev.colonnade.examples.game.Movement.Position;
import dev.colonnade.scheduler.Frame;
import dev.colonnade.scheduler.Plugin;
import dev.colonnade.scheduler.Schedule;
import dev.colonnade.scheduler.Tick;
import java.util.List;

/** Seekers pick the nearest enemy and turn towards it. Turrets and shots are both seekers. */
record Homing() implements Plugin {
    /** Its agility is how fast it turns, in radians a second. */
    record Seeker(float range, float agility) {}

    /** The world cuts this edge when the enemy dies, so the seeker picks another. */
    static final Relation TARGET = Relation.of("target");

    @Override
    public List<Class<? extends Plugin>> needs() {
        return List.of(Swarm.class);
    }

    @Override
    public void install(Schedule schedule) {
        schedule.world().define(Seeker.class, TARGET);
        schedule.system("acquire")
                .group("sense")
                .every(4)
                .concurrent()
                .readsResource(Grid.class)
                .where(Query.all().hasNoTarget(TARGET))
                .forEach(Seeker.class, Position.class, Homing::acquire);
        schedule.system("aim")
                .group("steer")
                .looksUp(Position.class)
                .where(Query.all().hasTarget(TARGET))
                .update(Motion.class, Seeker.class, Entity.class, Homing::aim);
    }

    /** Returns the way from a seeker to its target, which it must have. */
    static Vec toTarget(Entity seeker, Tick tick) {
        Entity target = tick.target(seeker, TARGET).orElseThrow();
        return tick.get(target, Position.class)
                .at()
                .minus(tick.get(seeker, Position.class).at());
    }

    private static void acquire(Entity self, Seeker seeker, Position position, Frame frame) {
        var nearest = frame.resource(Grid.class)
                .cursor()
                .nearest(position.at().x(), position.at().y(), 1);
        if (nearest.next() && nearest.distanceSquared() <= seeker.range() * seeker.range()) {
            frame.commands().relate(self, TARGET, nearest.entity());
        }
    }

    private static Motion aim(Motion motion, Seeker seeker, Entity self, Tick tick) {
        return motion.steered(toTarget(self, tick).unit().times(seeker.agility() * tick.dt()));
    }
}
