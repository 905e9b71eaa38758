package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.core.Checkpoint;
import dev.colonnade.core.Component;
import dev.colonnade.core.Entity;
import dev.colonnade.core.IntField;
import dev.colonnade.core.Prefab;
import dev.colonnade.core.Query;
import dev.colonnade.core.Relation;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** {@code onSet}, prefabs from workers, triggers and expiry, in running schedules. */
class ObserverProperties {
    record Health(int points) {}

    record Burning(float seconds) {}

    record Flash() {}

    record Ping() {}

    private static final IntField POINTS = Component.of(Health.class).intField("points");
    private static final Query WOUNDABLE = Query.all().write(Health.class);

    @Property(tries = 6, seed = "19")
    void aMirrorKeptByOnSetAlwaysEqualsTheWorld(@ForAll long seed) {
        assertThat(mirror(seed, 1)).isNotEmpty().isEqualTo(mirror(seed, 3));
    }

    @Example
    void aSystemsWritesAreReportedOnceIfTheyStandAndChangeSomething() {
        try (var world = World.create();
                var schedule = Schedule.of(world)) {
            world.spawnMany(4, Health.class, Health::new);
            List<Integer> heard = new ArrayList<>();
            world.hooks().onSet(Health.class, (_, health) -> heard.add(health.points()));
            schedule.system("floor").update(Health.class, (health, _) -> new Health(Math.max(health.points(), 2)));
            schedule.system("lift").update(Health.class, (health, _) -> health.points() == 2 ? new Health(7) : health);
            schedule.system("fail").forEach(Health.class, (entity, health, frame) -> {
                frame.set(entity, new Health(-1));
                if (health.points() == 3) {
                    throw new IllegalStateException("undone");
                }
            });

            assertThatThrownBy(() -> schedule.step(1)).hasMessageContaining("undone");
            assertThat(heard).containsExactly(7, 7, 7);
        }
    }

    @Example
    void workersSpawnPrefabsAndTriggerAlikeAtAnyThreadCount() {
        List<List<String>> logs = new ArrayList<>();
        Prefab pair = Prefab.of(new Flash()).child(Prefab.of(new Flash()));
        for (int threads : new int[] {1, 2, 8}) {
            List<String> log = new ArrayList<>();
            try (var world = World.create();
                    var schedule = Schedule.builder(world).threads(threads).build()) {
                world.spawnMany(20_000, Health.class, Health::new);
                world.hooks().on(Ping.class, (entity, _) -> log.add("ping " + entity));
                schedule.system("breed").concurrent().forEach(Health.class, (entity, health, frame) -> {
                    if (health.points() % 100 == 0) {
                        Consumer<Entity> onSpawn = root -> log.add(root + " " + world.get(root, Burning.class));
                        frame.commands().spawnLater(onSpawn, pair, new Burning(health.points()));
                        frame.commands().trigger(entity, new Ping(), Relation.PARENT);
                    }
                });
                schedule.system("fail").run(frame -> {
                    frame.commands().spawn(pair);
                    throw new IllegalStateException("dropped");
                });
                assertThatThrownBy(() -> schedule.step(1)).hasMessageContaining("dropped");
                assertThat(world.stats().entities()).isEqualTo(20_400);
            }
            logs.add(log);
        }
        assertThat(logs.getFirst()).hasSize(400).isEqualTo(logs.get(1)).isEqualTo(logs.get(2));
    }

    @Property(tries = 8, seed = "19")
    void componentsExpireWhenAModelSaysAlsoAfterARewindOrARestore(@ForAll long seed, @ForAll boolean sparse) {
        var random = new SplittableRandom(seed);
        try (var world = World.create();
                var schedule = Schedule.of(world)) {
            Component<Burning> burning = Component.of(Burning.class).expiresAfter("seconds");
            Component<Flash> flash = Component.of(Flash.class).expiresAfterFrame();
            world.define(sparse ? burning.sparse() : burning, sparse ? flash.sparse() : flash);
            List<Entity> entities = world.spawnMany(12, Prefab.of());
            Entity[] flashInFrame = {Entity.NONE};
            schedule.system("flash").run(frame -> frame.commands().set(flashInFrame[0], new Flash()));
            Map<Entity, Integer> stepsLeft = new HashMap<>();
            for (int frame = 0; frame < 40; frame++) {
                Entity lit = entities.get(random.nextInt(12));
                int steps = random.nextInt(1, 20);
                world.set(lit, new Burning(steps / 60f));
                stepsLeft.put(lit, steps);
                world.set(entities.get(random.nextInt(12)), new Flash());
                flashInFrame[0] = entities.get(random.nextInt(12));
                if (frame % 10 == 3) {
                    try (Checkpoint checkpoint = Checkpoint.of(world)) {
                        schedule.step(3);
                        checkpoint.rewind();
                    }
                } else if (frame % 10 == 7) {
                    Snapshot snapshot = Snapshot.of(world);
                    schedule.step(3);
                    snapshot.restore(world);
                }
                schedule.step(1);
                stepsLeft.replaceAll((_, left) -> left - 1);
                stepsLeft.values().removeIf(left -> left == 0);
                assertThat(world.select(Query.all().with(Burning.class)).entities())
                        .containsExactlyInAnyOrderElementsOf(stepsLeft.keySet());
                assertThat(world.select(Query.all().with(Flash.class)).entities())
                        .containsExactly(flashInFrame[0]);
            }
        }
    }

    /** Writes in every way, checks the mirror after each, and returns all that the hook heard. */
    private static List<Integer> mirror(long seed, int threads) {
        var random = new SplittableRandom(seed);
        boolean sparse = random.nextInt(3) == 0;
        try (var world = World.create();
                var schedule = Schedule.builder(world).threads(threads).build()) {
            world.define(sparse ? Component.of(Health.class).sparse() : Component.of(Health.class));
            Map<Entity, Integer> mirror = new HashMap<>();
            List<Integer> heard = new ArrayList<>();
            int[] system = {-1};
            schedule.system("update")
                    .runIf(_ -> system[0] == 0)
                    .update(Health.class, (health, _) -> new Health(health.points() | 4));
            schedule.system("workers")
                    .runIf(_ -> system[0] == 1)
                    .concurrent()
                    .writes(Health.class)
                    .forEach(
                            Health.class,
                            (entity, health, frame) -> frame.set(entity, new Health(health.points() + 1)));
            schedule.system("commands")
                    .runIf(_ -> system[0] == 2)
                    .forEach(
                            Health.class,
                            (entity, health, frame) -> frame.commands().set(entity, new Health(health.points() + 2)));
            schedule.system("direct").runIf(_ -> system[0] == 3).rollback(false).run(_ -> world.spawn(new Health(3)));
            schedule.system("columns")
                    .runIf(_ -> system[0] == 4 && !sparse)
                    .run(frame -> frame.select(WOUNDABLE)
                            .columns(rows -> rows.write(POINTS).set(0, -4)));
            schedule.step(1);
            world.hooks().onSet(Health.class, (entity, health) -> {
                mirror.put(entity, health.points());
                heard.add(entity.index() ^ health.points());
            });
            world.spawnMany(5000, Health.class, Health::new);
            for (int step = 0; step < 16; step++) {
                Health value = new Health(random.nextInt(1000));
                List<Entity> all = world.select(WOUNDABLE).entities();
                Entity entity = all.get(random.nextInt(all.size()));
                system[0] = random.nextInt(12);
                switch (system[0]) {
                    case 5 -> world.set(entity, value);
                    case 6 -> world.set(entity, POINTS, value.points());
                    case 7 -> world.select(Query.all()).set(value);
                    case 8 -> world.select(WOUNDABLE).forEach(each -> world.set(each, value));
                    case 9 -> world.copy(entity, value);
                    case 10 -> world.set(world.spawn(new Flash()), value);
                    case 11 -> {
                        if (!sparse) {
                            world.select(WOUNDABLE)
                                    .columns(rows -> rows.write(POINTS).set(0, value.points()));
                        }
                    }
                    default -> schedule.step(1);
                }
                Map<Entity, Integer> actual = new HashMap<>();
                world.select(WOUNDABLE).forEach(Health.class, (each, health) -> actual.put(each, health.points()));
                assertThat(mirror.equals(actual)).as("way %d", system[0]).isTrue();
            }
            return heard;
        }
    }
}
