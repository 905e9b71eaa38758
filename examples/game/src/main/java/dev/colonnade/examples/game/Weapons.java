package dev.colonnade.examples.game;

import static dev.colonnade.examples.game.Homing.TARGET;

import dev.colonnade.core.Component;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Grid;
import dev.colonnade.core.Query;
import dev.colonnade.core.Relation;
import dev.colonnade.examples.game.Movement.Motion;
import dev.colonnade.examples.game.Movement.Position;
import dev.colonnade.scheduler.Frame;
import dev.colonnade.scheduler.Plugin;
import dev.colonnade.scheduler.Schedule;
import java.util.List;

/** Turrets fire homing shots, which burst among the enemies. */
record Weapons() implements Plugin {
    record Turret(float secondsPerShot) {}

    record Reloading(float seconds) {}

    record Shot(Entity turret) {}

    record Blast() {}

    /** Triggered at a turret, from where it bubbles up through its tower to the level. */
    record Scored(int hits) {}

    private static final float FUSE_DISTANCE = 10;
    private static final float BLAST_RADIUS = 18;

    @Override
    public List<Class<? extends Plugin>> needs() {
        return List.of(Homing.class);
    }

    @Override
    public void install(Schedule schedule) {
        schedule.world()
                .define(
                        Turret.class,
                        Shot.class,
                        Blast.class,
                        Component.of(Reloading.class).expiresAfter("seconds"));
        schedule.system("fire")
                .group("sense")
                .where(Query.all().hasTarget(TARGET).without(Reloading.class))
                .forEach(Turret.class, Position.class, Motion.class, Weapons::fire);
        schedule.system("burst")
                .group("sense")
                .after("fire")
                .concurrent()
                .looksUp(Position.class)
                .readsResource(Grid.class)
                .where(Query.all().hasTarget(TARGET))
                .forEach(Shot.class, Position.class, Weapons::burst);
        schedule.system("fade")
                .group("move")
                .where(Query.all().with(Blast.class))
                .update(
                        Sprite.class,
                        (sprite, tick) -> sprite.grown(70 * tick.dt()).dimmed(0.9f));
    }

    private static void fire(Entity self, Turret turret, Position position, Motion aim, Frame frame) {
        var commands = frame.commands();
        commands.spawn(Levels.SHOT, new Shot(self), position, new Motion(aim.facing(), 260));
        commands.set(self, new Reloading(turret.secondsPerShot()));
        commands.unrelate(self, TARGET);
    }

    private static void burst(Entity self, Shot shot, Position position, Frame frame) {
        if (Homing.toTarget(self, frame).length() > FUSE_DISTANCE) {
            return;
        }
        var commands = frame.commands();
        Vec at = position.at();
        int hits = 0;
        for (var near = frame.resource(Grid.class).cursor().within(at.x(), at.y(), BLAST_RADIUS); near.next(); hits++) {
            commands.despawn(near.entity());
        }
        commands.trigger(shot.turret(), new Scored(hits), Relation.PARENT);
        commands.spawnLater(Levels.BLAST, position);
        commands.despawn(self);
    }
}
