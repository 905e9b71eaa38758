package dev.colonnade.bench.compare.library;

import dev.colonnade.bench.compare.measure.JvmLibrary;
import dev.colonnade.bench.compare.workload.Planning;
import dev.colonnade.bench.compare.workload.Rules;
import dev.colonnade.bench.compare.workload.Status;
import dev.colonnade.bench.compare.workload.Swarm;
import dev.colonnade.bench.compare.workload.Trial;
import dev.colonnade.bench.compare.workload.Workload;
import dev.colonnade.core.Bundle;
import dev.colonnade.core.CommandBuffer;
import dev.colonnade.core.Component;
import dev.colonnade.core.Entity;
import dev.colonnade.core.FloatField;
import dev.colonnade.core.Query;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Schedule;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToLongFunction;

/** Colonnade as a first-time user writes it: records, plain lambdas and default settings. */
public final class Colonnade implements JvmLibrary {
    private static final FloatField X = Component.of(Position.class).floatField("x");
    private static final List<Record> TAG_VALUES =
            List.of(new Tag0(), new Tag1(), new Tag2(), new Tag3(), new Tag4(), new Tag5(), new Tag6(), new Tag7());

    record Position(float x, float y, float z) {
        static Position first(int entity) {
            return new Position(Rules.position(entity, 0), Rules.position(entity, 1), Rules.position(entity, 2));
        }

        long digest() {
            return Rules.digest(x, y, z);
        }
    }

    record Velocity(float x, float y, float z) {
        static Velocity first(int entity) {
            return new Velocity(Rules.velocity(entity, 0), Rules.velocity(entity, 1), Rules.velocity(entity, 2));
        }
    }

    record Body(Position position, Velocity velocity) implements Bundle {}

    record Dice(int state) {}

    record Armour(int rating) {}

    record Health(int points, Status status) {}

    record Xoshiro(int s0, int s1, int s2, int s3) {
        int output() {
            return Planning.output(s1);
        }

        Xoshiro next() {
            int t2 = s2 ^ s0;
            int t3 = s3 ^ s1;
            return new Xoshiro(s0 ^ t3, s1 ^ t2, t2 ^ (s1 << 9), Integer.rotateLeft(t3, 11));
        }
    }

    record Plan(int frames, int goal, double budget, short range, byte tactic, boolean bold, Xoshiro random) {
        static Plan first(int entity) {
            var random = new Xoshiro(
                    Planning.seed(entity, 0),
                    Planning.seed(entity, 1),
                    Planning.seed(entity, 2),
                    Planning.seed(entity, 3));
            return new Plan(0, 0, 0, (short) 0, (byte) 0, false, random);
        }

        Plan at(int frame) {
            return new Plan(frame, goal, budget, range, tactic, bold, random);
        }

        long digest() {
            return Planning.digest(frames, goal, budget, range, tactic, bold)
                    + Planning.digest(random.s0(), random.s1(), random.s2(), random.s3());
        }
    }

    record Planner(Plan plan, Velocity velocity) implements Bundle {}

    record Fighter(Position position, Velocity velocity, Dice dice, Health health, Armour armour, Plan plan)
            implements Bundle {}

    record Shield(int strength) {}

    record Tag0() {}

    record Tag1() {}

    record Tag2() {}

    record Tag3() {}

    record Tag4() {}

    record Tag5() {}

    record Tag6() {}

    record Tag7() {}

    @Override
    public String name() {
        return "Colonnade";
    }

    @Override
    public Workload formOf(Workload workload) {
        return workload;
    }

    @Override
    public boolean takes(Workload workload) {
        return true;
    }

    @Override
    public Trial prepare(Workload workload, int entities) {
        int threads = workload == Workload.FLOCKING_AT_ONCE_2_THREADS ? 2 : 1;
        return workload.experiment()
                .<Trial>map(experiment -> new ColonnadeModel(experiment, Workload.MODEL_SEED, threads))
                .orElseGet(() -> JvmLibrary.super.prepare(workload, entities));
    }

    @Override
    public Swarm swarm(int handles) {
        return new ColonnadeSwarm(handles);
    }

    @Override
    public Trial game(int entities, int threads) {
        return new ColonnadeGame(entities, threads);
    }

    abstract static class Scene {
        final World world = World.create();
        final Schedule schedule;

        Scene(int threads) {
            schedule = Schedule.builder(world).threads(threads).build();
        }

        final void addMoveSystem() {
            schedule.system("move")
                    .update(
                            Position.class,
                            Velocity.class,
                            (p, v, tick) -> new Position(
                                    p.x() + v.x() * tick.dt(), p.y() + v.y() * tick.dt(), p.z() + v.z() * tick.dt()));
        }

        final <T> long sum(Class<T> type, ToLongFunction<T> term) {
            long[] sum = {0};
            world.select(Query.all()).forEach(type, (_, component) -> sum[0] += term.applyAsLong(component));
            return sum[0];
        }

        public final void close() {
            schedule.close();
            world.close();
        }
    }

    private static final class ColonnadeSwarm extends Scene implements Swarm {
        private final CommandBuffer commands = world.newCommandBuffer();
        private final long[] handles;

        ColonnadeSwarm(int count) {
            super(1);
            handles = new long[count];
            addMoveSystem();
        }

        @Override
        public void spawn(int count) {
            for (int i = 0; i < count; i++) {
                handles[i] = world.spawn(Position.first(i), Velocity.first(i)).toLong();
            }
        }

        @Override
        public void spawnInBulk(int count) {
            world.spawnMany(count, Body.class, i -> new Body(Position.first(i), Velocity.first(i)));
        }

        @Override
        public void spawnWithFive(int count) {
            for (int i = 0; i < count; i++) {
                handles[i] = world.spawn(
                                Position.first(i),
                                Velocity.first(i),
                                new Dice(Rules.dice(i)),
                                new Health(Rules.FULL_HEALTH, Status.SPAWNING),
                                new Armour(Rules.armour(i)))
                        .toLong();
            }
        }

        @Override
        public void spawnThroughCommands(int count) {
            for (int i = 0; i < count; i++) {
                handles[i] =
                        commands.spawn(Position.first(i), Velocity.first(i)).toLong();
            }
            commands.apply();
        }

        @Override
        public void despawnThroughCommands(int count) {
            for (int i = 0; i < count; i++) {
                commands.despawn(Entity.fromLong(handles[i]));
            }
            commands.apply();
        }

        @Override
        public void addAndRemoveThroughCommands() {
            for (int i = 0; i < handles.length; i++) {
                commands.set(Entity.fromLong(handles[i]), new Shield(i));
            }
            commands.apply();
            for (long handle : handles) {
                commands.remove(Entity.fromLong(handle), Shield.class);
            }
            commands.apply();
        }

        @Override
        public void despawn(int count) {
            for (int i = 0; i < count; i++) {
                world.despawn(Entity.fromLong(handles[i]));
            }
        }

        @Override
        public void despawnTagged() {
            world.select(Query.all().with(Tag0.class)).despawn();
        }

        @Override
        public void swap(int first, int second) {
            Handles.swap(handles, first, second);
        }

        @Override
        public void tag(int handle, int tag) {
            world.set(Entity.fromLong(handles[handle]), TAG_VALUES.get(tag));
        }

        @Override
        public void move() {
            schedule.advance(Rules.DT);
        }

        @Override
        public void storeShieldsSparsely() {
            world.define(Component.of(Shield.class).sparse());
        }

        @Override
        public void addShields() {
            for (int i = 0; i < handles.length; i++) {
                world.set(Entity.fromLong(handles[i]), new Shield(i));
            }
        }

        @Override
        public void removeShields() {
            for (long handle : handles) {
                world.remove(Entity.fromLong(handle), Shield.class);
            }
        }

        @Override
        public long readField() {
            long sum = 0;
            for (long handle : handles) {
                sum += Float.floatToRawIntBits(world.get(Entity.fromLong(handle), X));
            }
            return sum;
        }

        @Override
        public long readRecord() {
            long sum = 0;
            for (long handle : handles) {
                sum += world.get(Entity.fromLong(handle), Position.class).digest();
            }
            return sum;
        }

        @Override
        public long checksum() {
            return sum(Position.class, Position::digest) + sum(Shield.class, Shield::strength);
        }

        @Override
        public long offHeapBytes() {
            return world.stats().offHeapBytes();
        }
    }

    private static final class ColonnadeGame extends Scene implements Trial {
        private final int[] screen = Rules.screen();

        ColonnadeGame(int entities, int threads) {
            super(threads);
            world.spawnMany(
                    entities,
                    Fighter.class,
                    i -> new Fighter(
                            Position.first(i),
                            Velocity.first(i),
                            new Dice(Rules.dice(i)),
                            new Health(Rules.FULL_HEALTH, Status.SPAWNING),
                            new Armour(Rules.armour(i)),
                            Plan.first(i)));
            schedule.system("roll").update(Dice.class, (d, _) -> new Dice(Rules.roll(d.state())));
            schedule.system("steer")
                    .update(
                            Velocity.class,
                            Dice.class,
                            (v, d, _) -> Rules.turns(d.state())
                                    ? new Velocity(
                                            Rules.heading(d.state(), 0),
                                            Rules.heading(d.state(), 1),
                                            Rules.heading(d.state(), 2))
                                    : v);
            schedule.system("plan").update(Planner.class, Position.class, (planner, p, _) -> plan(planner, p));
            addMoveSystem();
            schedule.system("wrap")
                    .update(
                            Position.class,
                            (p, _) -> new Position(Rules.wrap(p.x()), Rules.wrap(p.y()), Rules.wrap(p.z())));
            schedule.system("fight")
                    .update(
                            Health.class,
                            Armour.class,
                            Dice.class,
                            (h, a, d, _) ->
                                    new Health(Rules.fight(h.points(), h.status(), a.rating(), d.state()), h.status()));
            schedule.system("age")
                    .update(
                            Health.class,
                            (h, _) ->
                                    new Health(Rules.heal(h.status(), h.points()), Rules.age(h.status(), h.points())));
            schedule.system("draw")
                    .forEach(
                            Position.class, Health.class, (_, p, h, _) -> Rules.draw(screen, p.x(), p.y(), h.status()));
        }

        private static Planner plan(Planner planner, Position position) {
            Plan plan = planner.plan();
            int frames = plan.frames() + 1;
            if (frames % Planning.PERIOD != 0) {
                return new Planner(plan.at(frames), planner.velocity());
            }
            Xoshiro first = plan.random();
            Xoshiro second = first.next();
            Xoshiro third = second.next();
            float z = planner.velocity().z();
            Velocity velocity = position.x() > position.y()
                    ? new Velocity(Planning.fast(first.output()), Planning.slow(second.output()), z)
                    : new Velocity(Planning.slow(first.output()), Planning.fast(second.output()), z);
            int goal = third.output();
            double budget = Planning.budget(plan.budget(), goal);
            return new Planner(
                    new Plan(frames, goal, budget, Planning.range(goal), Planning.tactic(goal), goal < 0, third.next()),
                    velocity);
        }

        @Override
        public void warmUp() {
            schedule.warmUp();
        }

        @Override
        public void run() {
            schedule.advance(Rules.DT);
        }

        @Override
        public long checksum() {
            return Arrays.hashCode(screen)
                    + sum(Position.class, Position::digest)
                    + sum(Health.class, Health::points)
                    + sum(Plan.class, Plan::digest);
        }
    }
}
