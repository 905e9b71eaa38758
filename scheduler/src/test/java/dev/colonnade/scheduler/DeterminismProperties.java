package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.colonnade.core.Entity;
import dev.colonnade.core.Query;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Scene.Count;
import dev.colonnade.scheduler.Scene.Hit;
import dev.colonnade.scheduler.Scene.Mark;
import dev.colonnade.scheduler.Scene.Other;
import dev.colonnade.scheduler.Scene.Total;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Random schedules of systems that write, spawn, despawn, emit, reduce and sometimes throw. */
class DeterminismProperties {
    private static final int FRAMES = 4;
    private static final List<Form> FORMS = List.of(Form.values());
    private static final List<Query> QUERIES = List.of(
            Scene.ALL,
            Scene.ALL,
            Scene.ALL.changed(Count.class),
            Scene.ALL.without(Mark.class),
            Scene.ALL.added(Other.class));

    record Mean(double value) {}

    private static final Reduction.OfDouble<Mean> MEAN = Reduction.OfDouble.sum(Mean.class, Mean::new);

    /** What happens to a system in the frame in which it is to fail. */
    enum Fate {
        THROWS,
        IS_SKIPPED
    }

    @Property(tries = 8, seed = "3")
    void worldIsTheSameAtAnyThreadCount(@ForAll long seed) {
        List<Object> serial = new Run(seed, 1, Fate.THROWS, true).outcome();
        assertThat(new Run(seed, 2, Fate.THROWS, true).outcome()).isEqualTo(serial);
        assertThat(new Run(seed, 8, Fate.THROWS, true).outcome()).isEqualTo(serial);
    }

    @Property(tries = 8, seed = "5")
    void failedSystemLeavesNoMoreTraceThanASkippedOne(@ForAll long seed) {
        assertThat(new Run(seed, 4, Fate.THROWS, false).outcome())
                .isEqualTo(new Run(seed, 1, Fate.IS_SKIPPED, false).outcome());
    }

    /** With {@code leaky}, systems may also reserve handles and go without rollback, which both outlast a failure. */
    private record Run(long seed, int threads, Fate fate, boolean leaky) {
        List<Object> outcome() {
            SplittableRandom random = new SplittableRandom(seed);
            List<Object> outcome = new ArrayList<>();
            try (World world = World.builder().seed(seed).build();
                    Schedule schedule = Schedule.builder(world).threads(threads).build()) {
                world.spawnMany(Scene.CROWD / 2, Count.class, Count::new);
                world.select(Scene.ALL).set(new Other(1));
                world.spawnMany(Scene.CROWD / 2, Count.class, Count::new);
                world.resources().set(new Total(0));
                for (int i = random.nextInt(4, 9); i > 0; i--) {
                    describe(schedule, "system " + i, random);
                }
                schedule.system("hear")
                        .readsEvents(Hit.class)
                        .run(frame -> frame.events(Hit.class).forEach(outcome::add));
                for (int frame = 0; frame < FRAMES; frame++) {
                    Throwable failure = catchThrowable(() -> schedule.step(1));
                    if (failure != null) {
                        Stream.concat(Stream.of(failure), Stream.of(failure.getSuppressed()))
                                .forEach(e -> assertThat(e).hasRootCauseMessage("boom"));
                    }
                    outcome.add(List.of(
                            world.resources().get(Total.class),
                            world.resources().find(Mean.class),
                            digest(world)));
                }
                outcome.add(world.spawn());
            }
            return outcome;
        }

        private void describe(Schedule schedule, String name, SplittableRandom random) {
            Form form = FORMS.get(random.nextInt(FORMS.size()));
            Query query = QUERIES.get(random.nextInt(QUERIES.size()));
            int salt = random.nextInt(1000);
            int doomed = random.nextInt(2 * FRAMES);
            SystemBuilder system =
                    schedule.system(name).priority(random.nextInt(3)).rollback(!leaky || random.nextInt(4) > 0);
            if (fate == Fate.IS_SKIPPED) {
                system.runIf(_ -> schedule.clock().frames() != doomed);
            }
            // Failing through a reduction's result works even when the query is empty, and comes after all the work.
            system.reduces(Reduction.OfLong.sum(Mark.class, _ -> {
                Scene.failIf(schedule.clock().frames() == doomed);
                return new Mark();
            }));
            if (form == Form.UPDATE || random.nextInt(3) == 0) {
                form.write(system.readsResource(Total.class), query, (_, count, tick) -> {
                    Scene.failIf(tick.step() == doomed && count % 9973 == salt);
                    return count % 3 == 0
                            ? count
                            : 31 * count
                                    + tick.randomInt(100)
                                    + (int) tick.resource(Total.class).value();
                });
            } else {
                boolean reserves = leaky && !form.isWorker();
                form.visit(
                        system.emits(Hit.class).readsEvents(Hit.class).reduces(Scene.TOTAL, MEAN),
                        query,
                        (entity, count, frame) -> {
                            Scene.failIf(frame.step() == doomed && count.value() % 9973 == salt);
                            act(entity, count.value() + salt + (int) frame.step(), frame, reserves);
                        });
            }
        }

        private static void act(Entity entity, int value, Frame frame, boolean reserves) {
            frame.reduce(MEAN, 1 / (0.5 + value));
            switch (Math.floorMod(value, 499)) {
                case 0 -> frame.commands().despawn(entity);
                case 1 -> frame.commands().spawnLater(new Count(value), new Other(value));
                case 2 ->
                    frame.commands()
                            .set(
                                    entity,
                                    reserves
                                            ? new Other(frame.commands()
                                                    .spawn(new Count(value))
                                                    .hashCode())
                                            : new Mark());
                case 3 -> frame.commands().remove(entity, Other.class);
                case 4 -> frame.commands().update(entity, Count.class, count -> new Count(count.value() * 7 + value));
                case 5 -> frame.emit(new Hit(value));
                case 6 -> frame.reduce(Scene.TOTAL, frame.events(Hit.class).size() + (long) value);
                default -> {}
            }
        }

        private static long digest(World world) {
            long[] hash = {world.select(Scene.ALL.with(Mark.class)).count()};
            world.select(Scene.ALL)
                    .forEach(
                            Count.class,
                            (entity, count) -> hash[0] = (31 * hash[0] + entity.toLong()) * 31 + count.value());
            world.select(Scene.ALL)
                    .forEach(
                            Other.class,
                            (entity, other) -> hash[0] = (31 * hash[0] + entity.toLong()) * 31 + other.value());
            return hash[0];
        }
    }
}
