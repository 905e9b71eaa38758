package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.Checkpoint;
import dev.colonnade.core.Component;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Query;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class RewindProperties {
    private static final int KEPT = 8;

    record Heat(int degrees) {}

    /** Transient, and so seen by the hash only through what it does to {@link Heat}. */
    record Glow(int frames) {}

    /** Sparse. */
    record Burning() {}

    record Cooled() {}

    record Spark(Entity target, int degrees) {}

    /** Folds in everything that the systems are shown, in order. */
    record Digest(long value) {}

    @Property(tries = 12, seed = "1")
    void replayFromAnyOfTheLastEightCheckpointsGivesTheSameHashes(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 3) int threads) {
        var random = new SplittableRandom(seed);
        try (var world = World.builder().seed(seed).build();
                var schedule = Schedule.builder(world).threads(threads).build()) {
            describe(schedule);
            world.spawnMany(random.nextBoolean() ? 40 : 4500, Heat.class, i -> new Heat(i % 100));
            List<Checkpoint> ring =
                    Stream.generate(() -> Checkpoint.of(world)).limit(KEPT).toList();
            List<Long> hashes = new ArrayList<>();
            for (int frame = 0; frame < 24; frame++) {
                ring.get(frame % KEPT).capture();
                hashes.add(play(schedule, seed + frame));
                int from = frame - random.nextInt(Math.min(KEPT, frame + 1));
                // A wrong prediction, which the rewind must leave no trace of.
                play(schedule, random.nextLong());
                ring.get(from % KEPT).rewind();
                for (int again = from; again <= frame; again++) {
                    assertThat(play(schedule, seed + again))
                            .as("frame %d, replayed from %d", again, from)
                            .isEqualTo(hashes.get(again));
                }
            }
            assertThat(hashes).doesNotHaveDuplicates();
        }
    }

    /** Applies a frame's inputs, runs it, and returns the hash. */
    private static long play(Schedule schedule, long input) {
        var random = new SplittableRandom(input);
        World world = schedule.world();
        List<Entity> all = world.select(Query.all()).entities();
        Entity one = all.get(random.nextInt(all.size()));
        world.emit(new Spark(one, random.nextInt(50)));
        switch (random.nextInt(7)) {
            case 0 -> world.set(one, new Glow(3));
            case 1 -> world.despawn(one);
            case 2 -> world.hierarchy().attach(world.spawn(new Heat(95), new Glow(2)), one);
            case 3 -> schedule.groups().disable("slow");
            case 4 -> schedule.groups().enable("slow");
            case 5 -> world.set(one, new Cooled());
            default -> world.shrink();
        }
        schedule.advance(random.nextDouble(0.03));
        return Snapshot.hash(world);
    }

    private static void describe(Schedule schedule) {
        World world = schedule.world();
        world.define(Component.of(Glow.class).notSaved());
        world.define(Component.of(Burning.class).sparse());
        world.resources().set(new Digest(0));
        schedule.system("feel")
                .in(Phase.FIXED_UPDATE)
                .group("slow")
                .readsEvents(Spark.class)
                .readsRemovals(Burning.class)
                .run(frame -> {
                    frame.events(Spark.class)
                            .forEach(spark -> frame.commands()
                                    .update(
                                            spark.target(),
                                            Heat.class,
                                            heat -> new Heat(heat.degrees() + spark.degrees())));
                    frame.removals(Burning.class).forEach(entity -> note(world, entity));
                });
        schedule.system("flicker")
                .update(Heat.class, (heat, tick) -> new Heat(heat.degrees() + (tick.randomInt(50) == 0 ? 7 : 0)));
        schedule.system("glow")
                .update(Heat.class, Glow.class, (heat, glow, _) -> new Heat(heat.degrees() + glow.frames()));
        schedule.system("ignite")
                .group("slow")
                .where(Query.all().changed(Heat.class))
                .forEach(Heat.class, (entity, heat, frame) -> {
                    note(world, entity);
                    if (heat.degrees() > 100) {
                        frame.commands().set(entity, new Burning());
                        frame.emit(new Spark(entity, -90));
                    } else {
                        frame.commands().remove(entity, Burning.class);
                    }
                });
        schedule.system("light")
                .group("slow")
                .where(Query.all().added(Glow.class))
                .forEach((entity, _) -> note(world, entity));
        schedule.system("greet")
                .in(Phase.FIXED_UPDATE)
                .where(Query.all().with(Burning.class))
                .onEntityEnter((entity, _) -> note(world, entity));
    }

    private static void note(World world, Entity entity) {
        world.resources().set(new Digest(world.resources().get(Digest.class).value() * 31 + entity.toLong()));
    }
}
