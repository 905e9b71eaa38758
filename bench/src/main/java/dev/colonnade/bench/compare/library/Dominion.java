package dev.colonnade.bench.compare.library;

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
import dev.dominion.ecs.api.Composition;
import dev.dominion.ecs.api.Entity;
import java.util.Arrays;
import java.util.Collections;
import java.util.function.ToLongFunction;

/** Dominion, through prepared compositions and {@code findCompositionsWith}, which does not load the entities. */
public final class Dominion implements JvmLibrary {
    @Override
    public String name() {
        return "Dominion";
    }

    @Override
    public Swarm swarm(int handles) {
        return new DominionSwarm(handles);
    }

    @Override
    public Trial game(int entities, int threads) {
        return new DominionGame(entities);
    }

    abstract static class Scene {
        static {
            System.setProperty("dominion.show-banner", "false");
        }

        final dev.dominion.ecs.api.Dominion world = dev.dominion.ecs.api.Dominion.create();

        public final void move() {
            for (var row : world.findCompositionsWith(Position.class, Velocity.class)) {
                row.comp1().move(row.comp2());
            }
        }

        final <T> long sum(Class<T> type, ToLongFunction<T> term) {
            long sum = 0;
            for (T component : world.findCompositionsWith(type)) {
                sum += term.applyAsLong(component);
            }
            return sum;
        }

        public final void close() {
            world.close();
        }
    }

    private static final class DominionSwarm extends Scene implements Swarm {
        private final Composition.Of2<Position, Velocity> body =
                world.composition().of(Position.class, Velocity.class);
        private final Composition.ByAdding1AndRemoving<Shield> shielding =
                world.composition().byAdding1AndRemoving(Shield.class);
        private final Composition.ByRemoving unshielding = world.composition().byRemoving(Shield.class);
        private final Entity[] handles;

        DominionSwarm(int count) {
            handles = new Entity[count];
        }

        @Override
        public void spawn(int count) {
            for (int i = 0; i < count; i++) {
                handles[i] =
                        world.createPreparedEntity(body.withValue(new Position().start(i), new Velocity().start(i)));
            }
        }

        @Override
        public void spawnWithFive(int count) {
            var fighter =
                    world.composition().of(Position.class, Velocity.class, Dice.class, Health.class, Armour.class);
            for (int i = 0; i < count; i++) {
                handles[i] = world.createPreparedEntity(fighter.withValue(
                        new Position().start(i),
                        new Velocity().start(i),
                        new Dice().start(i),
                        new Health(),
                        new Armour().start(i)));
            }
        }

        @Override
        public void despawn(int count) {
            for (int i = 0; i < count; i++) {
                world.deleteEntity(handles[i]);
            }
        }

        @Override
        public void despawnTagged() {
            for (var row : world.findEntitiesWith(Mutable.Tag0.class)) {
                world.deleteEntity(row.entity());
            }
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
                world.modifyEntity(shielding.withValue(handles[i], new Shield().start(i)));
            }
        }

        @Override
        public void removeShields() {
            for (var entity : handles) {
                world.modifyEntity(unshielding.withValue(entity));
            }
        }

        @Override
        public long readField() {
            long sum = 0;
            for (var entity : handles) {
                sum += Float.floatToRawIntBits(entity.get(Position.class).x);
            }
            return sum;
        }

        @Override
        public long readRecord() {
            long sum = 0;
            for (var entity : handles) {
                sum += entity.get(Position.class).digest();
            }
            return sum;
        }

        @Override
        public long checksum() {
            return sum(Position.class, Position::digest) + sum(Shield.class, shield -> shield.strength);
        }
    }

    private static final class DominionGame extends Scene implements Trial {
        private final int[] screen = Rules.screen();

        DominionGame(int entities) {
            var fighter = world.composition()
                    .of(Position.class, Velocity.class, Dice.class, Health.class, Armour.class, Plan.class);
            for (int i = 0; i < entities; i++) {
                world.createPreparedEntity(fighter.withValue(
                        new Position().start(i),
                        new Velocity().start(i),
                        new Dice().start(i),
                        new Health(),
                        new Armour().start(i),
                        new Plan().start(i)));
            }
        }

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
            for (var dice : world.findCompositionsWith(Dice.class)) {
                dice.roll();
            }
        }

        private void steer() {
            for (var row : world.findCompositionsWith(Velocity.class, Dice.class)) {
                row.comp1().steer(row.comp2());
            }
        }

        private void plan() {
            for (var row : world.findCompositionsWith(Plan.class, Position.class, Velocity.class)) {
                row.comp1().advance(row.comp2(), row.comp3());
            }
        }

        private void wrap() {
            for (var position : world.findCompositionsWith(Position.class)) {
                position.wrap();
            }
        }

        private void fight() {
            for (var row : world.findCompositionsWith(Health.class, Armour.class, Dice.class)) {
                row.comp1().fight(row.comp2(), row.comp3());
            }
        }

        private void age() {
            for (var health : world.findCompositionsWith(Health.class)) {
                health.age();
            }
        }

        private void draw() {
            for (var row : world.findCompositionsWith(Position.class, Health.class)) {
                row.comp1().draw(screen, row.comp2());
            }
        }

        @Override
        public long checksum() {
            return Arrays.hashCode(screen)
                    + sum(Position.class, Position::digest)
                    + sum(Health.class, health -> health.points)
                    + sum(Plan.class, Plan::digest);
        }
    }
}
