package dev.colonnade.bench.soak;

import static dev.colonnade.bench.soak.Being.EXTENT;
import static dev.colonnade.bench.soak.Broken.require;
import static dev.colonnade.bench.soak.Broken.requireEqual;
import static dev.colonnade.bench.soak.Colony.EVERYONE;

import dev.colonnade.bench.soak.Being.Age;
import dev.colonnade.bench.soak.Being.Echo;
import dev.colonnade.bench.soak.Being.Position;
import dev.colonnade.bench.soak.Being.Score;
import dev.colonnade.bench.soak.Being.Serial;
import dev.colonnade.bench.soak.Being.Velocity;
import dev.colonnade.core.Component;
import dev.colonnade.core.Entity;
import dev.colonnade.core.FloatField;
import dev.colonnade.core.Grid;
import dev.colonnade.core.Neighbours;
import dev.colonnade.core.Query;
import dev.colonnade.scheduler.Frame;
import dev.colonnade.scheduler.Phase;
import dev.colonnade.scheduler.Reduction;
import dev.colonnade.scheduler.Schedule;
import java.util.HashSet;
import java.util.Set;

/** The soak's systems. Some check what the others did in the same frame. */
final class Systems {
    /** Thrown on purpose. */
    static final class Sabotage extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    /** The event of a despawn that a worker asked for. */
    record Reaped(int serial) {}

    /** The sum of the serials in one frame's events. */
    record Harvest(long serials) {}

    private static final Reduction.OfLong<Harvest> HARVEST = Reduction.OfLong.sum(Harvest.class, Harvest::new);
    private static final FloatField X = Component.of(Position.class).floatField("x");
    private static final FloatField Y = Component.of(Position.class).floatField("y");
    private static final Query LISTED = Query.all().with(Trait.Listed.class).read(Position.class);
    private static final float REAPED_SHARE = 0.002f;
    private static final double REACH = 32;

    private Systems() {}

    static void addTo(Colony colony) {
        Schedule schedule = colony.schedule;
        Grid grid = Grid.builder(colony.world)
                .axis(X, 0, EXTENT)
                .axis(Y, 0, EXTENT)
                .cellSize(REACH)
                .build();
        schedule.keepCurrent(grid, LISTED);

        schedule.system("move")
                .in(Phase.FIXED_UPDATE)
                .update(
                        Position.class,
                        Velocity.class,
                        (p, v, tick) -> new Position(wrap(p.x() + v.x() * tick.dt()), wrap(p.y() + v.y() * tick.dt())));
        schedule.system("age").where(EVERYONE).update(Age.class, Entity.class, (age, entity, _) -> {
            if (entity.equals(colony.victim)) {
                throw new Sabotage();
            }
            return new Age(age.runs() + 1);
        });
        schedule.system("count ages")
                .runIf(_ -> colony.victim.equals(Entity.NONE))
                .run(_ -> colony.ledger.runs++);
        schedule.system("sabotage")
                .runIf(_ -> !colony.victim.equals(Entity.NONE))
                .run(frame -> sabotage(colony, frame));
        schedule.system("reap")
                .concurrent()
                .emits(Reaped.class)
                .reduces(HARVEST)
                .forEach(Serial.class, Systems::reap);
        schedule.system("check grudges").concurrent().looksUp(Serial.class).forEach(Systems::checkGrudges);
        schedule.system("check events")
                .readsEvents(Reaped.class)
                .readsRemovals(Serial.class)
                .run(frame -> checkEvents(colony, frame));
        schedule.system("echo")
                .in(Phase.POST_UPDATE)
                .where(EVERYONE.changed(Score.class))
                .update(Echo.class, Score.class, (_, score, _) -> new Echo(score.points()));
        schedule.system("check grid").in(Phase.RENDER).readsResource(Grid.class).run(frame -> checkGrid(grid, frame));
    }

    private static float wrap(float position) {
        return position < EXTENT ? position : position - EXTENT;
    }

    /** Does one thing of each kind that a failure must undo. */
    private static void sabotage(Colony colony, Frame frame) {
        frame.set(colony.victim, new Score(-1));
        if (frame.has(colony.victim, Trait.Brain.class)) {
            colony.acts.pop(colony.victim);
        }
        frame.emit(new Reaped(1));
        frame.commands().spawn(new Score(-1));
        throw new Sabotage();
    }

    private static void reap(Entity entity, Serial serial, Frame frame) {
        if (frame.randomFloat() < REAPED_SHARE) {
            frame.commands().despawn(entity);
            frame.commands().spawnLater(Being.of(frame.randomInt(Integer.MAX_VALUE)));
            frame.emit(new Reaped(serial.number()));
            frame.reduce(HARVEST, serial.number());
        }
    }

    private static void checkGrudges(Entity entity, Frame frame) {
        for (var holder = frame.sources(entity, Colony.GRUDGE); holder.next(); ) {
            requireEqual(
                    holder.value().serial(), frame.get(entity, Serial.class).number(), "grudge", entity);
        }
    }

    private static void checkEvents(Colony colony, Frame frame) {
        long heard = 0;
        for (Reaped event : frame.events(Reaped.class)) {
            heard += event.serial();
        }
        requireEqual(heard, frame.resource(Harvest.class).serials(), "sum", "the events");
        for (Entity entity : frame.removals(Serial.class)) {
            require(colony.justRestored || !frame.isAlive(entity), "a removed entity is alive");
        }
        colony.justRestored = false;
    }

    private static void checkGrid(Grid grid, Frame frame) {
        double x = frame.randomFloat() * EXTENT;
        double y = frame.randomFloat() * EXTENT;
        Set<Entity> expected = new HashSet<>();
        frame.select(LISTED).forEach(Position.class, (entity, at) -> {
            if (Math.abs(at.x() - x) <= REACH && Math.abs(at.y() - y) <= REACH) {
                expected.add(entity);
            }
        });
        for (Neighbours near = grid.cursor().inBox(x, y, REACH, REACH); near.next(); ) {
            require(expected.remove(near.entity()), "the grid found an entity twice, or outside the box");
        }
        require(expected.isEmpty(), "the grid missed an entity");
    }
}
