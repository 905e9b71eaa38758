package dev.colonnade.bench.compare.library;

import dev.colonnade.bench.compare.workload.Everyday;
import dev.colonnade.bench.compare.workload.EverydayRules;
import dev.colonnade.bench.compare.workload.Rules;
import dev.colonnade.core.Component;
import dev.colonnade.core.Entity;
import dev.colonnade.core.FloatField;
import dev.colonnade.core.Grid;
import dev.colonnade.core.Relation;
import dev.colonnade.scheduler.Tick;

/** The everyday workloads on Colonnade. */
final class ColonnadeEveryday extends ColonnadeScene implements Everyday {
    private static final FloatField X = Component.of(Place.class).floatField("x");
    private static final FloatField Y = Component.of(Place.class).floatField("y");
    private static final FloatField VX = Component.of(Motion.class).floatField("x");
    private static final FloatField VY = Component.of(Motion.class).floatField("y");

    record Place(float x, float y) {
        static Place first(int entity, int side) {
            return new Place(EverydayRules.position(entity, 0, side), EverydayRules.position(entity, 1, side));
        }
    }

    record Motion(float x, float y) {
        static Motion first(int entity) {
            return new Motion(EverydayRules.velocity(entity, 0), EverydayRules.velocity(entity, 1));
        }
    }

    record Heading(float radians) {}

    record Drive(float turnRate, float speed) {}

    record Target(Entity entity) {}

    record Life(int frames) {}

    record Local(float x, float y) {}

    record Global(float x, float y) {}

    record Burning(int damage) {}

    record Pull(float x, float y, float vx, float vy, int count) {
        long digest() {
            return EverydayRules.digest(x, y) + EverydayRules.digest(vx, vy) + count;
        }
    }

    ColonnadeEveryday() {
        super(1);
    }

    @Override
    public Work trigonometry(int entities) {
        for (int i = 0; i < entities; i++) {
            world.spawn(
                    Place.first(i, Rules.SIDE),
                    new Heading(EverydayRules.heading(i)),
                    new Drive(EverydayRules.turnRate(i), EverydayRules.speed(i)));
        }
        schedule.system("turn")
                .update(
                        Heading.class,
                        Drive.class,
                        (h, d, tick) -> new Heading(h.radians() + d.turnRate() * tick.dt()));
        schedule.system("sail").update(Place.class, Heading.class, Drive.class, (p, h, d, tick) -> {
            float distance = d.speed() * tick.dt();
            return new Place(
                    p.x() + (float) Math.cos(h.radians()) * distance, p.y() + (float) Math.sin(h.radians()) * distance);
        });
        return new Work(this::frame, this::sumOfPlaces);
    }

    @Override
    public Work lookup(int entities) {
        var all = new Entity[entities];
        for (int i = 0; i < entities; i++) {
            all[i] = world.spawn(Place.first(i, Rules.SIDE), Motion.first(i), new Target(Entity.NONE));
        }
        for (int i = 0; i < entities; i++) {
            world.set(all[i], new Target(all[EverydayRules.target(i, entities)]));
        }
        schedule.system("steer")
                .looksUp(Place.class)
                .update(Motion.class, Place.class, Target.class, (m, p, target, tick) -> {
                    Place goal = tick.get(target.entity(), Place.class);
                    float dx = goal.x() - p.x();
                    float dy = goal.y() - p.y();
                    float pull = EverydayRules.pull(dx, dy);
                    return new Motion(m.x() + dx * pull, m.y() + dy * pull);
                });
        return new Work(this::frame, () -> sum(Motion.class, m -> EverydayRules.digest(m.x(), m.y())));
    }

    @Override
    public Work respawn(int entities) {
        for (int i = 0; i < entities; i++) {
            world.spawn(Place.first(i, Rules.SIDE), new Life(EverydayRules.life(i)));
        }
        schedule.system("age").update(Life.class, (life, _) -> new Life(life.frames() - 1));
        schedule.system("respawn").forEach(Life.class, Place.class, (entity, life, p, frame) -> {
            if (life.frames() == 0) {
                frame.commands().despawn(entity);
                frame.commands().spawn(new Place(p.y(), p.x()), new Life(EverydayRules.LIFE_SPAN));
            }
        });
        return new Work(this::frame, () -> sumOfPlaces() + sum(Life.class, Life::frames));
    }

    @Override
    public Work hierarchy(int entities) {
        var nodes = new Entity[entities];
        for (int i = 0; i < entities; i++) {
            var first = Place.first(i, Rules.SIDE);
            nodes[i] = world.spawn(new Local(first.x(), first.y()), new Global(0, 0));
            if (i > 0) {
                world.hierarchy().attach(nodes[i], nodes[EverydayRules.parent(i)]);
            }
        }
        schedule.system("slide").update(Local.class, (l, tick) -> new Local(l.x() + tick.dt(), l.y() - tick.dt()));
        schedule.system("place")
                .propagate(
                        Relation.PARENT,
                        Global.class,
                        Local.class,
                        local -> new Global(local.x(), local.y()),
                        (parent, local) -> new Global(parent.x() + local.x(), parent.y() + local.y()));
        return new Work(this::frame, () -> sum(Global.class, g -> EverydayRules.digest(g.x(), g.y())));
    }

    @Override
    public Work rareQuery(int entities) {
        for (int i = 0; i < entities; i++) {
            var entity = world.spawn(Place.first(i, Rules.SIDE));
            if (EverydayRules.burns(i)) {
                world.set(entity, new Burning(0));
            }
        }
        schedule.system("burn").update(Burning.class, Place.class, (b, p, _) -> new Burning(b.damage() + (int) p.x()));
        return new Work(this::frame, () -> sum(Burning.class, Burning::damage));
    }

    @Override
    public Work sparseQuery(int entities) {
        world.define(Component.of(Burning.class).sparse());
        return rareQuery(entities);
    }

    @Override
    public Work neighbours(int entities) {
        int side = EverydayRules.side(entities);
        for (int i = 0; i < entities; i++) {
            world.spawn(Place.first(i, side), Motion.first(i), new Pull(0, 0, 0, 0, 0));
        }
        schedule.keepCurrent(Grid.builder(world)
                .axis(X, 0, side)
                .axis(Y, 0, side)
                .cellSize(1)
                .carry(VX, VY)
                .build());
        schedule.system("drift")
                .update(
                        Place.class,
                        Motion.class,
                        (p, m, _) -> new Place(
                                EverydayRules.drift(p.x(), m.x(), side), EverydayRules.drift(p.y(), m.y(), side)));
        schedule.system("pull")
                .readsResource(Grid.class)
                .update(Pull.class, Place.class, (_, p, tick) -> pull(p, tick));
        return new Work(this::frame, () -> sum(Pull.class, Pull::digest));
    }

    private static Pull pull(Place p, Tick tick) {
        float x = 0;
        float y = 0;
        float vx = 0;
        float vy = 0;
        int count = 0;
        for (var near = tick.resource(Grid.class).cursor().within(p.x(), p.y(), 1); near.next(); ) {
            x += (float) near.dx();
            y += (float) near.dy();
            vx += near.get(VX);
            vy += near.get(VY);
            count++;
        }
        return new Pull(x, y, vx, vy, count);
    }

    @Override
    public void warmUp() {
        schedule.warmUp();
    }

    private void frame() {
        schedule.advance(Rules.DT);
    }

    private long sumOfPlaces() {
        return sum(Place.class, p -> EverydayRules.digest(p.x(), p.y()));
    }
}
