package dev.colonnade.bench.compare.library;

import com.badlogic.ashley.core.ComponentMapper;
import com.badlogic.ashley.core.Engine;
import com.badlogic.ashley.core.Entity;
import com.badlogic.ashley.core.Family;
import com.badlogic.ashley.utils.ImmutableArray;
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
import dev.colonnade.bench.compare.workload.Workload;
import java.util.Arrays;
import java.util.Collections;
import java.util.Optional;
import java.util.function.ToLongFunction;

/** Ashley, through component mappers and an indexed loop of its own over each family. */
public final class Ashley implements JvmLibrary {
    private static final ComponentMapper<Position> POSITION = ComponentMapper.getFor(Position.class);
    private static final ComponentMapper<Velocity> VELOCITY = ComponentMapper.getFor(Velocity.class);
    private static final ComponentMapper<Dice> DICE = ComponentMapper.getFor(Dice.class);
    private static final ComponentMapper<Health> HEALTH = ComponentMapper.getFor(Health.class);
    private static final ComponentMapper<Armour> ARMOUR = ComponentMapper.getFor(Armour.class);
    private static final ComponentMapper<Plan> PLAN = ComponentMapper.getFor(Plan.class);
    private static final ComponentMapper<Shield> SHIELD = ComponentMapper.getFor(Shield.class);

    @Override
    public String name() {
        return "Ashley";
    }

    @Override
    public Optional<String> whyNot(Workload workload) {
        return switch (workload) {
            case ITERATE_CHURNED, DESPAWN_ORDERED, DESPAWN_RANDOM, DESPAWN_COMMANDS, DESPAWN_TAGGED ->
                Optional.of("Ashley searches and shifts a list for each despawn, so one run takes minutes.");
            case ITERATE_10M, FULL_GC -> Optional.of("Ten million Ashley entities do not fit the 4 GB heap.");
            default -> Optional.empty();
        };
    }

    @Override
    public Swarm swarm(int handles) {
        return new AshleySwarm(handles);
    }

    @Override
    public Trial game(int entities, int threads) {
        return new AshleyGame(entities);
    }

    abstract static class Scene {
        final Engine engine = new Engine();

        @SuppressWarnings("unchecked") // Family.all takes generic varargs.
        final ImmutableArray<Entity> moving =
                engine.getEntitiesFor(Family.all(Position.class, Velocity.class).get());

        static Entity body(int index) {
            return new Entity().add(new Position().start(index)).add(new Velocity().start(index));
        }

        public final void move() {
            for (int i = 0; i < moving.size(); i++) {
                var entity = moving.get(i);
                POSITION.get(entity).move(VELOCITY.get(entity));
            }
        }

        final long sumOfPositionsAnd(ToLongFunction<Entity> term) {
            long sum = 0;
            for (var entity : moving) {
                sum += POSITION.get(entity).digest() + term.applyAsLong(entity);
            }
            return sum;
        }
    }

    private static final class AshleySwarm extends Scene implements Swarm {
        private final Entity[] handles;

        AshleySwarm(int count) {
            handles = new Entity[count];
        }

        @Override
        public void spawn(int count) {
            for (int i = 0; i < count; i++) {
                handles[i] = body(i);
                engine.addEntity(handles[i]);
            }
        }

        @Override
        public void spawnWithFive(int count) {
            for (int i = 0; i < count; i++) {
                handles[i] = body(i).add(new Dice().start(i)).add(new Health()).add(new Armour().start(i));
                engine.addEntity(handles[i]);
            }
        }

        @Override
        public void despawn(int count) {
            for (int i = 0; i < count; i++) {
                engine.removeEntity(handles[i]);
            }
        }

        @Override
        @SuppressWarnings("unchecked") // Family.all takes generic varargs.
        public void despawnTagged() {
            engine.removeAllEntities(Family.all(Mutable.Tag0.class).get());
        }

        @Override
        public void swap(int first, int second) {
            Collections.swap(Arrays.asList(handles), first, second);
        }

        @Override
        public void tag(int handle, int tag) {
            handles[handle].add(Mutable.TAGS.get(tag));
        }

        @Override
        public void addShields() {
            for (int i = 0; i < handles.length; i++) {
                handles[i].add(new Shield().start(i));
            }
        }

        @Override
        public void removeShields() {
            for (var entity : handles) {
                entity.remove(Shield.class);
            }
        }

        @Override
        public long readField() {
            long sum = 0;
            for (var entity : handles) {
                sum += Float.floatToRawIntBits(POSITION.get(entity).x);
            }
            return sum;
        }

        @Override
        public long readRecord() {
            long sum = 0;
            for (var entity : handles) {
                sum += POSITION.get(entity).digest();
            }
            return sum;
        }

        @Override
        public long checksum() {
            return sumOfPositionsAnd(entity -> SHIELD.has(entity) ? SHIELD.get(entity).strength : 0);
        }
    }

    private static final class AshleyGame extends Scene implements Trial {
        private final int[] screen = Rules.screen();

        AshleyGame(int entities) {
            for (int i = 0; i < entities; i++) {
                engine.addEntity(body(i).add(new Dice().start(i))
                        .add(new Health())
                        .add(new Armour().start(i))
                        .add(new Plan().start(i)));
            }
        }

        /** Every entity matches every system, so one family serves all eight. */
        @Override
        public void run() {
            roll();
            steer();
            plan();
            move();
            wrap();
            fight();
            age();
            draw();
        }

        private void roll() {
            for (int i = 0; i < moving.size(); i++) {
                DICE.get(moving.get(i)).roll();
            }
        }

        private void steer() {
            for (int i = 0; i < moving.size(); i++) {
                var entity = moving.get(i);
                VELOCITY.get(entity).steer(DICE.get(entity));
            }
        }

        private void plan() {
            for (int i = 0; i < moving.size(); i++) {
                var entity = moving.get(i);
                PLAN.get(entity).advance(POSITION.get(entity), VELOCITY.get(entity));
            }
        }

        private void wrap() {
            for (int i = 0; i < moving.size(); i++) {
                POSITION.get(moving.get(i)).wrap();
            }
        }

        private void fight() {
            for (int i = 0; i < moving.size(); i++) {
                var entity = moving.get(i);
                HEALTH.get(entity).fight(ARMOUR.get(entity), DICE.get(entity));
            }
        }

        private void age() {
            for (int i = 0; i < moving.size(); i++) {
                HEALTH.get(moving.get(i)).age();
            }
        }

        private void draw() {
            for (int i = 0; i < moving.size(); i++) {
                var entity = moving.get(i);
                POSITION.get(entity).draw(screen, HEALTH.get(entity));
            }
        }

        @Override
        public long checksum() {
            return Arrays.hashCode(screen)
                    + sumOfPositionsAnd(entity ->
                            HEALTH.get(entity).points + PLAN.get(entity).digest());
        }
    }
}
