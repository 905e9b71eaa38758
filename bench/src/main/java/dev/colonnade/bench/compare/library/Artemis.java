package dev.colonnade.bench.compare.library;

import com.artemis.Archetype;
import com.artemis.ArchetypeBuilder;
import com.artemis.Aspect;
import com.artemis.ComponentMapper;
import com.artemis.EntitySubscription;
import com.artemis.World;
import com.artemis.utils.IntBag;
import dev.colonnade.bench.compare.library.Mutable.Armour;
import dev.colonnade.bench.compare.library.Mutable.Dice;
import dev.colonnade.bench.compare.library.Mutable.Health;
import dev.colonnade.bench.compare.library.Mutable.Plan;
import dev.colonnade.bench.compare.library.Mutable.Position;
import dev.colonnade.bench.compare.library.Mutable.Shield;
import dev.colonnade.bench.compare.library.Mutable.Velocity;
import dev.colonnade.bench.compare.measure.JvmLibrary;
import dev.colonnade.bench.compare.workload.Rules;
import dev.colonnade.bench.compare.workload.Swarm;
import dev.colonnade.bench.compare.workload.Trial;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Artemis-odb, through archetypes, mappers and a loop of its own over each subscription's ids. That is the loop which
 * its optional bytecode weaver would put in place of {@code IteratingSystem}'s shared one.
 */
public final class Artemis implements JvmLibrary {
    @Override
    public String name() {
        return "Artemis";
    }

    @Override
    public Swarm swarm(int handles) {
        return new ArtemisSwarm(handles);
    }

    @Override
    public Trial game(int entities, int threads) {
        return new ArtemisGame(entities);
    }

    abstract static class Scene {
        final World world = new World();
        final ComponentMapper<Position> positions = world.getMapper(Position.class);
        final ComponentMapper<Velocity> velocities = world.getMapper(Velocity.class);
        final EntitySubscription moving = subscribe(List.of(Position.class, Velocity.class));

        final EntitySubscription subscribe(List<Class<? extends com.artemis.Component>> types) {
            return world.getAspectSubscriptionManager().get(Aspect.all(types));
        }

        final int spawn(Archetype archetype, int index) {
            int id = world.create(archetype);
            positions.get(id).start(index);
            velocities.get(id).start(index);
            return id;
        }

        public final void move() {
            IntBag bag = moving.getEntities();
            int[] ids = bag.getData();
            for (int i = 0, size = bag.size(); i < size; i++) {
                positions.get(ids[i]).move(velocities.get(ids[i]));
            }
        }

        final long sum(IntToLongFunction term) {
            IntBag bag = moving.getEntities();
            return Arrays.stream(bag.getData(), 0, bag.size()).mapToLong(term).sum();
        }
    }

    private static final class ArtemisSwarm extends Scene implements Swarm {
        private final ComponentMapper<Shield> shields = world.getMapper(Shield.class);
        private final Archetype body =
                new ArchetypeBuilder().add(Position.class).add(Velocity.class).build(world);
        private final int[] handles;
        private @Nullable EntitySubscription tagged;

        ArtemisSwarm(int count) {
            handles = new int[count];
        }

        @Override
        public void spawn(int count) {
            for (int i = 0; i < count; i++) {
                handles[i] = spawn(body, i);
            }
            world.process();
        }

        @Override
        public void spawnWithFive(int count) {
            var fighter = new ArchetypeBuilder()
                    .add(Position.class)
                    .add(Velocity.class)
                    .add(Dice.class)
                    .add(Health.class)
                    .add(Armour.class)
                    .build(world);
            ComponentMapper<Dice> dice = world.getMapper(Dice.class);
            ComponentMapper<Armour> armours = world.getMapper(Armour.class);
            for (int i = 0; i < count; i++) {
                handles[i] = spawn(fighter, i);
                dice.get(handles[i]).start(i);
                armours.get(handles[i]).start(i);
            }
            world.process();
        }

        @Override
        public void despawn(int count) {
            delete(handles, count);
        }

        @Override
        public void despawnTagged() {
            IntBag bag = Objects.requireNonNull(tagged).getEntities();
            delete(bag.getData(), bag.size());
        }

        private void delete(int[] ids, int count) {
            for (int i = 0; i < count; i++) {
                world.delete(ids[i]);
            }
            world.process();
        }

        @Override
        public void swap(int first, int second) {
            Handles.swap(handles, first, second);
        }

        @Override
        public void tag(int handle, int tag) {
            world.getMapper(Mutable.TAG_TYPES.get(tag)).create(handles[handle]);
        }

        @Override
        public void settle() {
            world.process();
            // Subscribed only now, so that the workloads without tags do not pay for it.
            tagged = subscribe(List.of(Mutable.Tag0.class));
        }

        @Override
        public void addShields() {
            for (int i = 0; i < handles.length; i++) {
                shields.create(handles[i]).start(i);
            }
            world.process();
        }

        @Override
        public void removeShields() {
            for (int id : handles) {
                shields.remove(id);
            }
            world.process();
        }

        @Override
        public long readField() {
            long sum = 0;
            for (int id : handles) {
                sum += Float.floatToRawIntBits(positions.get(id).x);
            }
            return sum;
        }

        @Override
        public long readRecord() {
            long sum = 0;
            for (int id : handles) {
                sum += positions.get(id).digest();
            }
            return sum;
        }

        @Override
        public long checksum() {
            return sum(id -> positions.get(id).digest() + (shields.has(id) ? shields.get(id).strength : 0));
        }
    }

    private static final class ArtemisGame extends Scene implements Trial {
        private final ComponentMapper<Dice> dice = world.getMapper(Dice.class);
        private final ComponentMapper<Health> healths = world.getMapper(Health.class);
        private final ComponentMapper<Armour> armours = world.getMapper(Armour.class);
        private final ComponentMapper<Plan> plans = world.getMapper(Plan.class);
        private final int[] screen = Rules.screen();

        ArtemisGame(int entities) {
            var fighter = new ArchetypeBuilder()
                    .add(Position.class)
                    .add(Velocity.class)
                    .add(Dice.class)
                    .add(Health.class)
                    .add(Armour.class)
                    .add(Plan.class)
                    .build(world);
            for (int i = 0; i < entities; i++) {
                int id = spawn(fighter, i);
                dice.get(id).start(i);
                armours.get(id).start(i);
                plans.get(id).start(i);
            }
            world.process();
        }

        /** Every entity matches every system, so one subscription serves all eight. */
        @Override
        public void run() {
            int[] ids = moving.getEntities().getData();
            int size = moving.getEntities().size();
            roll(ids, size);
            steer(ids, size);
            plan(ids, size);
            move();
            wrap(ids, size);
            fight(ids, size);
            age(ids, size);
            draw(ids, size);
        }

        private void roll(int[] ids, int size) {
            for (int i = 0; i < size; i++) {
                dice.get(ids[i]).roll();
            }
        }

        private void steer(int[] ids, int size) {
            for (int i = 0; i < size; i++) {
                velocities.get(ids[i]).steer(dice.get(ids[i]));
            }
        }

        private void plan(int[] ids, int size) {
            for (int i = 0; i < size; i++) {
                plans.get(ids[i]).advance(positions.get(ids[i]), velocities.get(ids[i]));
            }
        }

        private void wrap(int[] ids, int size) {
            for (int i = 0; i < size; i++) {
                positions.get(ids[i]).wrap();
            }
        }

        private void fight(int[] ids, int size) {
            for (int i = 0; i < size; i++) {
                healths.get(ids[i]).fight(armours.get(ids[i]), dice.get(ids[i]));
            }
        }

        private void age(int[] ids, int size) {
            for (int i = 0; i < size; i++) {
                healths.get(ids[i]).age();
            }
        }

        private void draw(int[] ids, int size) {
            for (int i = 0; i < size; i++) {
                positions.get(ids[i]).draw(screen, healths.get(ids[i]));
            }
        }

        @Override
        public long checksum() {
            return Arrays.hashCode(screen)
                    + sum(id -> positions.get(id).digest()
                            + healths.get(id).points
                            + plans.get(id).digest());
        }
    }
}
