package dev.colonnade.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Long runs of like commands, which are played in batches, against the same calls made one by one on a twin world. */
class CommandRunsProperties {
    record Place(float x, long y) {}

    record Label(String text, byte rank) {}

    record Flag() {}

    record Rare(int value) {}

    record Watched(int value) {}

    record Positive(int value) {}

    record Pair(Label label, Flag flag) implements Bundle {}

    private static final List<Class<?>> TYPES =
            List.of(Place.class, Label.class, Flag.class, Pair.class, Rare.class, Watched.class, Positive.class);

    @Property(tries = 12, seed = "17", shrinking = ShrinkingMode.OFF)
    void runsLeaveTheRowsHandlesHooksAndFailuresOfSingleCalls(@ForAll long seed) {
        Random random = new Random(seed);
        try (Twin batched = new Twin();
                Twin single = new Twin()) {
            CommandBuffer commands = batched.world.newCommandBuffer();
            for (int round = 0; round < 6; round++) {
                List<Entity> known = new ArrayList<>(single.entities());
                for (int run = 0; run < 4; run++) {
                    addRun(random, known, commands, single);
                }
                try {
                    commands.apply();
                } catch (ColonnadeException e) {
                    batched.failures += 1 + e.getSuppressed().length;
                }
                single.endRound();

                assertThat(batched.entities().equals(single.entities()))
                        .as("the order of rows and the handles")
                        .isTrue();
                assertThat(batched.values().equals(single.values()))
                        .as("the values")
                        .isTrue();
                assertThat(batched.heard).isEqualTo(single.heard);
                assertThat(batched.failures).isEqualTo(single.failures);
                assertThat(batched.world.stats().skippedCommands()).isEqualTo(single.skipped);
            }
        }
    }

    private static void addRun(Random random, List<Entity> known, Commands commands, Twin single) {
        Class<?> type = TYPES.get(random.nextInt(TYPES.size()));
        int kind = known.size() < 100 ? 0 : random.nextInt(5);
        int length = random.nextBoolean() ? random.nextInt(300) : random.nextInt(6000);
        if (random.nextBoolean()) {
            Collections.shuffle(known, random);
        }
        for (int i = 0; i < length; i++) {
            Object value = valueOf(type, random.nextInt(1000));
            if (kind == 0) {
                Object[] values = type == Place.class ? new Object[] {value} : new Object[] {new Place(i, -i), value};
                commands.spawnLater(values);
                single.attempt(world -> world.spawn(values));
                continue;
            }
            // A few entities come twice, and some of those are dead by then.
            Entity entity = known.get(
                    random.nextInt(50) == 0 ? random.nextInt(Math.min(i + 1, known.size())) : i % known.size());
            Entity other = known.get(random.nextInt(known.size()));
            if (kind == 1) {
                commands.set(entity, value);
                single.aim(entity, world -> world.set(entity, value));
            } else if (kind == 2) {
                commands.remove(entity, type);
                single.aim(entity, world -> world.remove(entity, type));
            } else if (kind == 3 || i >= 20) {
                commands.despawn(entity);
                single.aim(entity, world -> world.despawn(entity));
            } else {
                commands.relate(entity, Relation.PARENT, other);
                single.aim(
                        entity,
                        _ -> single.aim(
                                other, world -> world.edges(Relation.PARENT).relate(entity, other)));
            }
        }
    }

    /** One value in a thousand of two types is refused. */
    private static Object valueOf(Class<?> type, int number) {
        return switch (TYPES.indexOf(type)) {
            case 0 -> new Place(number, (long) number << 33);
            case 1 -> new Label("label " + number, (byte) number);
            case 2 -> new Flag();
            case 3 -> new Pair(number == 0 ? null : new Label("pair " + number, (byte) -number), new Flag());
            case 4 -> new Rare(number);
            case 5 -> new Watched(number);
            default -> new Positive(number);
        };
    }

    private static final class Twin implements AutoCloseable {
        final World world = World.create();
        final List<String> heard = new ArrayList<>();
        int failures;
        long skipped;
        private int failuresInRound;

        Twin() {
            world.define(
                    Component.of(Rare.class).sparse(),
                    Component.of(Positive.class)
                            .validatedBy(p -> p.value() > 0 ? List.of() : List.of(new Issue("value", "is 0"))),
                    Place.class,
                    Pair.class);
            world.hooks().onAdd(Watched.class, (entity, value) -> hear("add", entity, value));
            world.hooks().onRemove(Watched.class, (entity, value) -> hear("remove", entity, value));
        }

        void aim(Entity entity, Consumer<World> change) {
            if (world.isAlive(entity)) {
                attempt(change);
            } else {
                skipped++;
            }
        }

        void attempt(Consumer<World> change) {
            try {
                change.accept(world);
            } catch (ColonnadeException _) {
                failuresInRound++;
            }
        }

        void endRound() {
            failures += Math.min(failuresInRound, 100);
            failuresInRound = 0;
        }

        List<Entity> entities() {
            return world.select(Query.all()).entities();
        }

        List<Object> values() {
            List<Object> values = new ArrayList<>();
            entities().forEach(entity -> TYPES.forEach(type -> values.add(world.find(entity, type))));
            return values;
        }

        @Override
        public void close() {
            world.close();
        }

        /** The count would show a hole that an earlier batch had left open. */
        private void hear(String moment, Entity entity, Watched value) {
            heard.add(moment + entity + value + world.stats().entities());
        }
    }
}
