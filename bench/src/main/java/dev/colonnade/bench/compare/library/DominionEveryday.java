package dev.colonnade.bench.compare.library;

import dev.colonnade.bench.compare.library.MutableEveryday.Burning;
import dev.colonnade.bench.compare.library.MutableEveryday.Drive;
import dev.colonnade.bench.compare.library.MutableEveryday.Global;
import dev.colonnade.bench.compare.library.MutableEveryday.Heading;
import dev.colonnade.bench.compare.library.MutableEveryday.Life;
import dev.colonnade.bench.compare.library.MutableEveryday.Local;
import dev.colonnade.bench.compare.library.MutableEveryday.Motion;
import dev.colonnade.bench.compare.library.MutableEveryday.Place;
import dev.colonnade.bench.compare.library.MutableEveryday.Pull;
import dev.colonnade.bench.compare.workload.Everyday;
import dev.colonnade.bench.compare.workload.EverydayRules;
import dev.colonnade.bench.compare.workload.Rules;
import dev.dominion.ecs.api.Entity;
import java.util.ArrayList;

/** The everyday workloads on Dominion. */
final class DominionEveryday extends DominionScene implements Everyday {
    private static final class Target {
        @SuppressWarnings("NullAway.Init") // Set once all entities exist.
        Entity entity;
    }

    @Override
    public Work trigonometry(int entities) {
        var ship = world.composition().of(Place.class, Heading.class, Drive.class);
        for (int i = 0; i < entities; i++) {
            world.createPreparedEntity(
                    ship.withValue(new Place().start(i, Rules.SIDE), new Heading().start(i), new Drive().start(i)));
        }
        var turning = world.findCompositionsWith(Heading.class, Drive.class);
        var sailing = world.findCompositionsWith(Place.class, Heading.class, Drive.class);
        Runnable frame = () -> {
            for (var row : turning) {
                row.comp1().turn(row.comp2());
            }
            for (var row : sailing) {
                row.comp1().sail(row.comp2(), row.comp3());
            }
        };
        return new Work(frame, () -> sum(Place.class, Place::digest));
    }

    @Override
    public Work lookup(int entities) {
        var seeker = world.composition().of(Place.class, Motion.class, Target.class);
        var all = new Entity[entities];
        for (int i = 0; i < entities; i++) {
            all[i] = world.createPreparedEntity(
                    seeker.withValue(new Place().start(i, Rules.SIDE), new Motion().start(i), new Target()));
        }
        for (int i = 0; i < entities; i++) {
            all[i].get(Target.class).entity = all[EverydayRules.target(i, entities)];
        }
        var seekers = world.findCompositionsWith(Motion.class, Place.class, Target.class);
        Runnable frame = () -> {
            for (var row : seekers) {
                row.comp1().steer(row.comp2(), row.comp3().entity.get(Place.class));
            }
        };
        return new Work(frame, () -> sum(Motion.class, Motion::digest));
    }

    @Override
    public Work respawn(int entities) {
        var mortal = world.composition().of(Place.class, Life.class);
        for (int i = 0; i < entities; i++) {
            world.createPreparedEntity(mortal.withValue(new Place().start(i, Rules.SIDE), new Life().start(i)));
        }
        var lives = world.findCompositionsWith(Life.class);
        var mortals = world.findEntitiesWith(Life.class);
        var ended = new ArrayList<Entity>();
        Runnable frame = () -> {
            for (var life : lives) {
                life.frames--;
            }
            for (var row : mortals) {
                if (row.comp().frames == 0) {
                    ended.add(row.entity());
                }
            }
            for (var entity : ended) {
                var old = entity.get(Place.class);
                world.deleteEntity(entity);
                world.createPreparedEntity(mortal.withValue(new Place().at(old.y, old.x), new Life()));
            }
            ended.clear();
        };
        return new Work(frame, () -> sum(Place.class, Place::digest) + sum(Life.class, life -> life.frames));
    }

    /** A query has no order to rely on, so the program keeps the components in arrays, with parents first. */
    @Override
    public Work hierarchy(int entities) {
        var node = world.composition().of(Local.class, Global.class);
        var locals = new Local[entities];
        var globals = new Global[entities];
        for (int i = 0; i < entities; i++) {
            locals[i] = new Local().start(i);
            globals[i] = new Global().below(i == 0 ? new Global() : globals[EverydayRules.parent(i)]);
            world.createPreparedEntity(node.withValue(locals[i], globals[i]));
        }
        var sliding = world.findCompositionsWith(Local.class);
        Runnable frame = () -> {
            for (var local : sliding) {
                local.slide();
            }
            for (int i = 0; i < globals.length; i++) {
                globals[i].follow(locals[i]);
            }
        };
        return new Work(frame, () -> sum(Global.class, Global::digest));
    }

    @Override
    public Work rareQuery(int entities) {
        for (int i = 0; i < entities; i++) {
            var entity = world.createEntity(new Place().start(i, Rules.SIDE));
            if (EverydayRules.burns(i)) {
                entity.add(new Burning());
            }
        }
        var burning = world.findCompositionsWith(Burning.class, Place.class);
        Runnable frame = () -> {
            for (var row : burning) {
                row.comp1().burn(row.comp2());
            }
        };
        return new Work(frame, () -> sum(Burning.class, fire -> fire.damage));
    }

    @Override
    public Work neighbours(int entities) {
        var bird = world.composition().of(Place.class, Motion.class, Pull.class);
        int side = EverydayRules.side(entities);
        for (int i = 0; i < entities; i++) {
            world.createPreparedEntity(bird.withValue(new Place().start(i, side), new Motion().start(i), new Pull()));
        }
        var drifting = world.findCompositionsWith(Place.class, Motion.class);
        var pulls = world.findCompositionsWith(Pull.class);
        var sums = new NeighbourSums(entities);
        Runnable frame = () -> {
            int index = 0;
            for (var row : drifting) {
                var place = row.comp1();
                var motion = row.comp2();
                place.drift(motion, side);
                sums.put(index++, place.x, place.y, motion.x, motion.y);
            }
            sums.compute();
            index = 0;
            for (var pull : pulls) {
                sums.get(index++, pull);
            }
        };
        return new Work(frame, () -> sum(Pull.class, Pull::digest));
    }
}
