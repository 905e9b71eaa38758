package dev.colonnade.bench.compare.library;

import com.artemis.Archetype;
import com.artemis.ArchetypeBuilder;
import com.artemis.Aspect;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.EntitySubscription;
import com.artemis.World;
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
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToLongFunction;

/** The everyday workloads on Artemis. It builds components by reflection, so this class and {@link Target} are public. */
public final class ArtemisEveryday implements Everyday {
    private final World world = new World();
    private final ComponentMapper<Place> places = world.getMapper(Place.class);
    private final ComponentMapper<Motion> motions = world.getMapper(Motion.class);

    public static final class Target extends Component {
        int id;
    }

    /** A kind of entity, and the query over it. */
    private record Kind(Archetype archetype, EntitySubscription query) {
        int[] ids() {
            return query.getEntities().getData();
        }

        int size() {
            return query.getEntities().size();
        }

        long sum(IntToLongFunction term) {
            return Arrays.stream(ids(), 0, size()).mapToLong(term).sum();
        }
    }

    ArtemisEveryday() {}

    @Override
    public Work trigonometry(int entities) {
        ComponentMapper<Heading> headings = world.getMapper(Heading.class);
        ComponentMapper<Drive> drives = world.getMapper(Drive.class);
        var ships = kind(List.of(Place.class, Heading.class, Drive.class));
        for (int i = 0; i < entities; i++) {
            int id = world.create(ships.archetype());
            places.get(id).start(i, Rules.SIDE);
            headings.get(id).start(i);
            drives.get(id).start(i);
        }
        world.process();
        Runnable frame = () -> {
            int[] ids = ships.ids();
            int size = ships.size();
            for (int i = 0; i < size; i++) {
                headings.get(ids[i]).turn(drives.get(ids[i]));
            }
            for (int i = 0; i < size; i++) {
                places.get(ids[i]).sail(headings.get(ids[i]), drives.get(ids[i]));
            }
        };
        return new Work(frame, () -> ships.sum(id -> places.get(id).digest()));
    }

    @Override
    public Work lookup(int entities) {
        ComponentMapper<Target> targets = world.getMapper(Target.class);
        var seekers = kind(List.of(Place.class, Motion.class, Target.class));
        int[] all = new int[entities];
        for (int i = 0; i < entities; i++) {
            all[i] = world.create(seekers.archetype());
            places.get(all[i]).start(i, Rules.SIDE);
            motions.get(all[i]).start(i);
        }
        for (int i = 0; i < entities; i++) {
            targets.get(all[i]).id = all[EverydayRules.target(i, entities)];
        }
        world.process();
        Runnable frame = () -> {
            int[] ids = seekers.ids();
            for (int i = 0, size = seekers.size(); i < size; i++) {
                motions.get(ids[i]).steer(places.get(ids[i]), places.get(targets.get(ids[i]).id));
            }
        };
        return new Work(frame, () -> seekers.sum(id -> motions.get(id).digest()));
    }

    @Override
    public Work respawn(int entities) {
        ComponentMapper<Life> lives = world.getMapper(Life.class);
        var mortals = kind(List.of(Place.class, Life.class));
        for (int i = 0; i < entities; i++) {
            int id = world.create(mortals.archetype());
            places.get(id).start(i, Rules.SIDE);
            lives.get(id).start(i);
        }
        world.process();
        Runnable frame = () -> {
            int[] ids = mortals.ids();
            int size = mortals.size();
            for (int i = 0; i < size; i++) {
                lives.get(ids[i]).frames--;
            }
            for (int i = 0; i < size; i++) {
                if (lives.get(ids[i]).frames == 0) {
                    var old = places.get(ids[i]);
                    world.delete(ids[i]);
                    places.get(world.create(mortals.archetype())).at(old.y, old.x);
                }
            }
            world.process();
        };
        return new Work(frame, () -> mortals.sum(id -> places.get(id).digest() + lives.get(id).frames));
    }

    /** A subscription is in the order of the ids, in which parents come first. */
    @Override
    public Work hierarchy(int entities) {
        ComponentMapper<Local> locals = world.getMapper(Local.class);
        ComponentMapper<Global> globals = world.getMapper(Global.class);
        var nodes = kind(List.of(Local.class, Global.class));
        int[] all = new int[entities];
        for (int i = 0; i < entities; i++) {
            all[i] = world.create(nodes.archetype());
            locals.get(all[i]).start(i);
            globals.get(all[i]).below(i == 0 ? new Global() : globals.get(all[EverydayRules.parent(i)]));
        }
        world.process();
        Runnable frame = () -> {
            int[] ids = nodes.ids();
            int size = nodes.size();
            for (int i = 0; i < size; i++) {
                locals.get(ids[i]).slide();
            }
            for (int i = 0; i < size; i++) {
                globals.get(ids[i]).follow(locals.get(ids[i]));
            }
        };
        return new Work(frame, () -> nodes.sum(id -> globals.get(id).digest()));
    }

    @Override
    public Work rareQuery(int entities) {
        ComponentMapper<Burning> fires = world.getMapper(Burning.class);
        var plain = kind(List.of(Place.class));
        var burning = kind(List.of(Place.class, Burning.class));
        for (int i = 0; i < entities; i++) {
            places.get(world.create((EverydayRules.burns(i) ? burning : plain).archetype()))
                    .start(i, Rules.SIDE);
        }
        world.process();
        Runnable frame = () -> {
            int[] ids = burning.ids();
            for (int i = 0, size = burning.size(); i < size; i++) {
                fires.get(ids[i]).burn(places.get(ids[i]));
            }
        };
        return new Work(frame, () -> burning.sum(id -> fires.get(id).damage));
    }

    @Override
    public Work neighbours(int entities) {
        ComponentMapper<Pull> pulls = world.getMapper(Pull.class);
        var flock = kind(List.of(Place.class, Motion.class, Pull.class));
        int side = EverydayRules.side(entities);
        for (int i = 0; i < entities; i++) {
            int id = world.create(flock.archetype());
            places.get(id).start(i, side);
            motions.get(id).start(i);
        }
        world.process();
        var sums = new NeighbourSums(entities);
        Runnable frame = () -> {
            int[] ids = flock.ids();
            int size = flock.size();
            for (int i = 0; i < size; i++) {
                var place = places.get(ids[i]);
                var motion = motions.get(ids[i]);
                place.drift(motion, side);
                sums.put(i, place.x, place.y, motion.x, motion.y);
            }
            sums.compute();
            for (int i = 0; i < size; i++) {
                sums.get(i, pulls.get(ids[i]));
            }
        };
        return new Work(frame, () -> flock.sum(id -> pulls.get(id).digest()));
    }

    private Kind kind(List<Class<? extends Component>> types) {
        var builder = new ArchetypeBuilder();
        types.forEach(builder::add);
        return new Kind(
                builder.build(world), world.getAspectSubscriptionManager().get(Aspect.all(types)));
    }
}
