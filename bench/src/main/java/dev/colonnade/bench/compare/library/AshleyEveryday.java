package dev.colonnade.bench.compare.library;

import com.badlogic.ashley.core.Component;
import com.badlogic.ashley.core.ComponentMapper;
import com.badlogic.ashley.core.Engine;
import com.badlogic.ashley.core.Entity;
import com.badlogic.ashley.core.Family;
import com.badlogic.ashley.utils.ImmutableArray;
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
import java.util.ArrayList;
import java.util.function.ToLongFunction;

/** The everyday workloads on Ashley. */
@SuppressWarnings("unchecked") // Family.all takes generic varargs.
final class AshleyEveryday implements Everyday {
    private static final ComponentMapper<Place> PLACE = ComponentMapper.getFor(Place.class);
    private static final ComponentMapper<Motion> MOTION = ComponentMapper.getFor(Motion.class);
    private static final ComponentMapper<Heading> HEADING = ComponentMapper.getFor(Heading.class);
    private static final ComponentMapper<Drive> DRIVE = ComponentMapper.getFor(Drive.class);
    private static final ComponentMapper<Target> TARGET = ComponentMapper.getFor(Target.class);
    private static final ComponentMapper<Life> LIFE = ComponentMapper.getFor(Life.class);
    private static final ComponentMapper<Local> LOCAL = ComponentMapper.getFor(Local.class);
    private static final ComponentMapper<Global> GLOBAL = ComponentMapper.getFor(Global.class);
    private static final ComponentMapper<Burning> BURNING = ComponentMapper.getFor(Burning.class);
    private static final ComponentMapper<Pull> PULL = ComponentMapper.getFor(Pull.class);

    private final Engine engine = new Engine();

    /** Where every entity matches, the engine's own list serves, and a despawn has no family's list to search. */
    private final ImmutableArray<Entity> all = engine.getEntities();

    private record Target(Entity entity) implements Component {}

    @Override
    public Work trigonometry(int entities) {
        for (int i = 0; i < entities; i++) {
            engine.addEntity(placed(i, Rules.SIDE).add(new Heading().start(i)).add(new Drive().start(i)));
        }
        Runnable frame = () -> {
            for (int i = 0; i < all.size(); i++) {
                var ship = all.get(i);
                HEADING.get(ship).turn(DRIVE.get(ship));
            }
            for (int i = 0; i < all.size(); i++) {
                var ship = all.get(i);
                PLACE.get(ship).sail(HEADING.get(ship), DRIVE.get(ship));
            }
        };
        return new Work(frame, () -> sum(all, ship -> PLACE.get(ship).digest()));
    }

    @Override
    public Work lookup(int entities) {
        for (int i = 0; i < entities; i++) {
            engine.addEntity(placed(i, Rules.SIDE).add(new Motion().start(i)));
        }
        for (int i = 0; i < entities; i++) {
            all.get(i).add(new Target(all.get(EverydayRules.target(i, entities))));
        }
        Runnable frame = () -> {
            for (int i = 0; i < all.size(); i++) {
                var seeker = all.get(i);
                MOTION.get(seeker)
                        .steer(PLACE.get(seeker), PLACE.get(TARGET.get(seeker).entity()));
            }
        };
        return new Work(frame, () -> sum(all, seeker -> MOTION.get(seeker).digest()));
    }

    @Override
    public Work respawn(int entities) {
        for (int i = 0; i < entities; i++) {
            engine.addEntity(placed(i, Rules.SIDE).add(new Life().start(i)));
        }
        var ended = new ArrayList<Entity>();
        Runnable frame = () -> {
            for (int i = 0; i < all.size(); i++) {
                LIFE.get(all.get(i)).frames--;
            }
            for (int i = 0; i < all.size(); i++) {
                if (LIFE.get(all.get(i)).frames == 0) {
                    ended.add(all.get(i));
                }
            }
            for (var entity : ended) {
                var old = PLACE.get(entity);
                engine.removeEntity(entity);
                engine.addEntity(new Entity().add(new Place().at(old.y, old.x)).add(new Life()));
            }
            ended.clear();
        };
        return new Work(frame, () -> sum(all, mortal -> PLACE.get(mortal).digest() + LIFE.get(mortal).frames));
    }

    /** The list is in the order of creation, in which parents come first. */
    @Override
    public Work hierarchy(int entities) {
        for (int i = 0; i < entities; i++) {
            var parent = i == 0 ? new Global() : GLOBAL.get(all.get(EverydayRules.parent(i)));
            engine.addEntity(new Entity().add(new Local().start(i)).add(new Global().below(parent)));
        }
        Runnable frame = () -> {
            for (int i = 0; i < all.size(); i++) {
                LOCAL.get(all.get(i)).slide();
            }
            for (int i = 0; i < all.size(); i++) {
                var node = all.get(i);
                GLOBAL.get(node).follow(LOCAL.get(node));
            }
        };
        return new Work(frame, () -> sum(all, node -> GLOBAL.get(node).digest()));
    }

    @Override
    public Work rareQuery(int entities) {
        for (int i = 0; i < entities; i++) {
            var entity = placed(i, Rules.SIDE);
            engine.addEntity(EverydayRules.burns(i) ? entity.add(new Burning()) : entity);
        }
        var burning =
                engine.getEntitiesFor(Family.all(Burning.class, Place.class).get());
        Runnable frame = () -> {
            for (int i = 0; i < burning.size(); i++) {
                var entity = burning.get(i);
                BURNING.get(entity).burn(PLACE.get(entity));
            }
        };
        return new Work(frame, () -> sum(burning, entity -> BURNING.get(entity).damage));
    }

    @Override
    public Work neighbours(int entities) {
        int side = EverydayRules.side(entities);
        for (int i = 0; i < entities; i++) {
            engine.addEntity(placed(i, side).add(new Motion().start(i)).add(new Pull()));
        }
        var sums = new NeighbourSums(entities);
        Runnable frame = () -> {
            for (int i = 0; i < all.size(); i++) {
                var place = PLACE.get(all.get(i));
                var motion = MOTION.get(all.get(i));
                place.drift(motion, side);
                sums.put(i, place.x, place.y, motion.x, motion.y);
            }
            sums.compute();
            for (int i = 0; i < all.size(); i++) {
                sums.get(i, PULL.get(all.get(i)));
            }
        };
        return new Work(frame, () -> sum(all, bird -> PULL.get(bird).digest()));
    }

    private static Entity placed(int index, int side) {
        return new Entity().add(new Place().start(index, side));
    }

    private static long sum(ImmutableArray<Entity> entities, ToLongFunction<Entity> term) {
        long sum = 0;
        for (var entity : entities) {
            sum += term.applyAsLong(entity);
        }
        return sum;
    }
}
