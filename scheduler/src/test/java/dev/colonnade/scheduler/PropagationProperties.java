package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.colonnade.core.Bundle;
import dev.colonnade.core.Checkpoint;
import dev.colonnade.core.Component;
import dev.colonnade.core.Disabled;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Query;
import dev.colonnade.core.Relation;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.function.Function;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** {@code propagate} against a recursive model. */
class PropagationProperties {
    private static final int POISON = -1;

    record Local(long value) {}

    record Bonus(short value) {}

    record Global(long value) {}

    record Depth(byte levels, float half) {}

    record Frozen() {}

    record Passing() {}

    enum Gear {
        LOW,
        HIGH
    }

    record Placed(Global global, Depth depth) implements Bundle {}

    record Own(Entity self, Local local, Optional<Bonus> bonus) implements Bundle {}

    /** How the rules are given, which decides how they run. */
    enum Rules {
        /** Lifted, and unable to throw, so that nothing is copied for a rollback. */
        SAFE,
        CHECKED,
        PLAIN,
        PLAIN_CONCURRENT
    }

    @Property(tries = 80, seed = "4")
    void smallForestsMatchTheModelUnderAnyEdits(@ForAll long seed, @ForAll Rules rules, @ForAll boolean limited) {
        try (Forest forest = new Forest(seed, rules, limited, 1)) {
            forest.play(25, 30);
        }
    }

    @Property(tries = 8, seed = "5")
    void wideForestsMatchTheModelAndEachOtherAtAnyThreadCount(
            @ForAll long seed, @ForAll Rules rules, @ForAll boolean limited) {
        try (Forest alone = new Forest(seed, rules, limited, 1);
                Forest shared = new Forest(seed, rules, limited, 4)) {
            assertThat(shared.play(5_000, 3)).isEqualTo(alone.play(5_000, 3));
        }
    }

    private static Placed root(Own own) {
        return new Placed(new Global(weight(own)), new Depth((byte) 0, 0));
    }

    private static Placed child(Placed parent, Own own) {
        return new Placed(
                new Global(31 * parent.global().value() + weight(own)),
                new Depth((byte) (parent.depth().levels() + 1), parent.depth().half() + 0.5f));
    }

    private static long weight(Own own) {
        return own.local().value()
                + own.self().index()
                + (own.bonus().isPresent() ? own.bonus().get().value() : 0);
    }

    private static Own checked(Own own) {
        if (own.local().value() == POISON) {
            throw new IllegalStateException("poison");
        }
        return own;
    }

    /** A world that is edited at random, and checked after each frame. */
    private static final class Forest implements AutoCloseable {
        private final World world = World.create();
        private final Schedule schedule;
        private final SplittableRandom random;
        private final Rules rules;
        private final boolean limited;
        private final Set<Entity> marked = new HashSet<>();
        private List<Entity> entities = new ArrayList<>();

        Forest(long seed, Rules rules, boolean limited, int threads) {
            this.random = new SplittableRandom(seed);
            this.rules = rules;
            this.limited = limited;
            for (Class<?> type : List.of(Local.class, Bonus.class, Depth.class, Frozen.class, Gear.class)) {
                world.define(random.nextInt(4) == 0 ? Component.of(type).sparse() : Component.of(type));
            }
            schedule = Schedule.builder(world).threads(threads).build();
            SystemBuilder system = schedule.system("place");
            if (limited) {
                system.where(Query.all().without(Frozen.class).is(Gear.LOW));
            }
            Function<Own, Placed> root = own -> root(checked(own));
            BiFunction<Placed, Own, Placed> child = (parent, own) -> child(parent, checked(own));
            switch (rules) {
                case SAFE ->
                    system.propagate(
                            Relation.PARENT,
                            Placed.class,
                            Own.class,
                            PropagationProperties::root,
                            PropagationProperties::child);
                case CHECKED ->
                    system.propagate(
                            Relation.PARENT,
                            Placed.class,
                            Own.class,
                            own -> root(checked(own)),
                            (parent, own) -> child(parent, checked(own)));
                case PLAIN -> system.propagate(Relation.PARENT, Placed.class, Own.class, root, child);
                case PLAIN_CONCURRENT ->
                    system.concurrent().propagate(Relation.PARENT, Placed.class, Own.class, root, child);
            }
            Query changed = Query.all().changed(Global.class).includingDisabled();
            schedule.system("watch")
                    .query(changed)
                    .run(frame -> frame.select(changed).forEach(marked::add));
        }

        /** Returns the world's hash after each round. */
        List<Long> play(int size, int rounds) {
            List<Long> hashes = new ArrayList<>();
            grow(size);
            schedule.step(1);
            assertThat(schedule.explain()).contains(rules == Rules.PLAIN ? "depth-first" : "a level at a time");
            try (Checkpoint checkpoint = Checkpoint.of(world)) {
                checkpoint.capture();
                for (int round = 0; round < rounds; round++) {
                    playRound(size, checkpoint);
                    hashes.add(Snapshot.hash(world));
                }
            }
            return hashes;
        }

        @Override
        public void close() {
            schedule.close();
            world.close();
        }

        private void playRound(int size, Checkpoint checkpoint) {
            if (random.nextInt(8) == 0) {
                checkpoint.rewind();
                entities = new ArrayList<>(
                        world.select(Query.all().includingDisabled()).entities());
            }
            grow(size);
            // The same entity changes in several frames, with and without other edits, so levels are reused and
            // dropped.
            Entity moving = entities.get(random.nextInt(1 + random.nextInt(3)));
            for (int frame = 0; frame < 3 && world.isAlive(moving); frame++) {
                world.set(moving, new Local(random.nextInt(100)));
                Set<Entity> written = new HashSet<>();
                for (int edits = random.nextInt(-2, 4); edits > 0 && !entities.isEmpty(); edits--) {
                    edit(any(), any(), written);
                    entities.removeIf(entity -> !world.isAlive(entity));
                }
                if (random.nextInt(12) == 0) {
                    checkpoint.capture();
                }
                if (rules != Rules.SAFE && !entities.isEmpty() && random.nextInt(6) == 0) {
                    failOn(any());
                }
                stepAndCheck(frame > 0 ? Optional.of(written) : Optional.empty());
            }
        }

        private void grow(int size) {
            int fanOut = random.nextInt(8);
            while (entities.size() < size) {
                Entity entity =
                        world.spawn(new Local(random.nextInt(100)), new Global(0), new Depth((byte) 0, 0), Gear.LOW);
                if (!entities.isEmpty()) {
                    world.hierarchy().attach(entity, fanOut < 2 ? any() : entities.get(entities.size() / fanOut));
                }
                entities.add(entity);
            }
        }

        private Entity any() {
            return entities.get(random.nextInt(entities.size()));
        }

        private void edit(Entity entity, Entity other, Set<Entity> written) {
            switch (random.nextInt(22)) {
                case 0, 1 -> world.set(entity, new Local(random.nextInt(100)));
                case 2 -> {
                    world.set(entity, new Global(-1));
                    written.add(entity);
                }
                case 3 -> world.remove(entity, Local.class);
                case 4 -> world.remove(entity, Global.class);
                case 5 -> world.hierarchy().detach(entity);
                case 6 -> world.despawn(entity);
                case 7 -> world.set(entity, new Disabled());
                case 8 -> world.set(entity, new Bonus((short) random.nextInt(-9, 9)));
                case 9 -> holder(Bonus.class).ifPresent(holder -> world.remove(holder, Bonus.class));
                case 10 -> world.set(entity, new Frozen());
                case 11 -> holder(Frozen.class).ifPresent(holder -> world.remove(holder, Frozen.class));
                case 12 -> world.set(entity, Gear.HIGH);
                case 13 ->
                    entities.stream()
                            .filter(each -> !isInLowGear(each))
                            .findFirst()
                            .ifPresent(each -> world.set(each, Gear.LOW));
                case 14 -> world.remove(entity, Gear.class);
                // These only move rows.
                case 15 -> world.set(entity, new Passing());
                case 16 -> world.select(Query.all()).set(new Passing());
                case 17 -> world.select(Query.all().is(Gear.LOW)).remove(Passing.class);
                case 18 -> world.shrink();
                default -> {
                    if (!entity.equals(other)
                            && !world.hierarchy().ancestors(other).contains(entity)) {
                        world.hierarchy().attach(entity, other);
                    }
                }
            }
        }

        private Optional<Entity> holder(Class<?> type) {
            return entities.stream().filter(each -> world.has(each, type)).findFirst();
        }

        private void failOn(Entity entity) {
            if (isCovered(entity)) {
                Local sound = world.get(entity, Local.class);
                world.set(entity, new Local(POISON));
                Map<Entity, Placed> before = values();
                assertThat(catchThrowable(() -> schedule.step(1))).hasRootCauseMessage("poison");
                assertThat(values().equals(before)).as("rolled back").isTrue();
                world.set(entity, sound);
            }
        }

        /** {@code written} is the entities whose global value was set since the last frame, if that is known. */
        private void stepAndCheck(Optional<Set<Entity>> written) {
            Map<Entity, Placed> before = values();
            marked.clear();
            schedule.step(1);
            Map<Entity, Placed> expected = new HashMap<>();
            values().forEach((entity, value) -> {
                assertThat(value).isEqualTo(isCovered(entity) ? model(entity, expected) : before.get(entity));
                if (written.isPresent() && !written.get().contains(entity)) {
                    assertThat(marked.contains(entity))
                            .isEqualTo(!value.global().equals(before.get(entity).global()));
                }
            });
        }

        private Map<Entity, Placed> values() {
            Map<Entity, Placed> values = new HashMap<>();
            for (Entity entity : entities) {
                if (world.has(entity, Global.class)) {
                    values.put(entity, new Placed(world.get(entity, Global.class), world.get(entity, Depth.class)));
                }
            }
            return values;
        }

        private boolean isInLowGear(Entity entity) {
            return world.find(entity, Gear.class).equals(Optional.of(Gear.LOW));
        }

        private boolean isCovered(Entity entity) {
            return world.has(entity, Local.class)
                    && world.has(entity, Global.class)
                    && (!limited || (!world.has(entity, Frozen.class) && isInLowGear(entity)));
        }

        private Placed model(Entity entity, Map<Entity, Placed> known) {
            if (!known.containsKey(entity)) {
                Own own = new Own(entity, world.get(entity, Local.class), world.find(entity, Bonus.class));
                Optional<Entity> parent = world.hierarchy().parent(entity).filter(this::isCovered);
                known.put(entity, parent.isPresent() ? child(model(parent.get(), known), own) : root(own));
            }
            return known.get(entity);
        }
    }
}
