package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.Component;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Query;
import dev.colonnade.core.World;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;

/** Queries that sparse holders drive, against a scan of every entity. */
class SparseQueryProperties {
    record Body(int id) {}

    record Burning(int frames) {}

    record Wet(int frames) {}

    record Tag() {}

    record Heavy(float mass) {}

    @Property(seed = "1", tries = 6, shrinking = ShrinkingMode.OFF)
    void holdersAreVisitedOnceAndInStoredOrderAsTheWorldChanges(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 3) int threads) {
        Random random = new Random(seed);
        try (World world = World.create();
                Schedule schedule = Schedule.builder(world).threads(threads).build()) {
            world.define(Component.of(Burning.class).sparse());
            world.define(Component.of(Wet.class).sparse());
            world.spawnMany(14_000, Body.class, Body::new);
            List<Entity> visited = new ArrayList<>();
            schedule.system("burn").update(Burning.class, (burning, _) -> new Burning(burning.frames() + 1));
            schedule.system("dry").update(Wet.class, (wet, _) -> new Wet(wet.frames() + 1));
            schedule.system("weigh").update(Heavy.class, (heavy, _) -> new Heavy(heavy.mass() + 1));
            schedule.system("list").forEach(Burning.class, (entity, _, _) -> visited.add(entity));

            for (int round = 0; round < 8; round++) {
                change(world, random, round);
                List<Entity> all = world.select(Query.all()).entities();
                List<Entity> burning =
                        all.stream().filter(e -> world.has(e, Burning.class)).toList();
                Map<Entity, Burning> expected = new HashMap<>();
                burning.forEach(e ->
                        expected.put(e, new Burning(world.get(e, Burning.class).frames() + 1)));
                visited.clear();
                schedule.step(1);

                assertThat(visited).isEqualTo(burning);
                expected.forEach(
                        (e, value) -> assertThat(world.get(e, Burning.class)).isEqualTo(value));
                assertThat(world.select(Query.all().with(Burning.class, Wet.class))
                                .entities())
                        .isEqualTo(burning.stream()
                                .filter(e -> world.has(e, Wet.class))
                                .toList());
                assertThat(world.select(Query.all()
                                        .anyOf(Burning.class, Wet.class)
                                        .without(Heavy.class))
                                .entities())
                        .isEqualTo(all.stream()
                                .filter(e -> world.has(e, Burning.class) || world.has(e, Wet.class))
                                .filter(e -> !world.has(e, Heavy.class))
                                .toList());
            }
        }
    }

    private static void change(World world, Random random, int round) {
        List<Entity> all = world.select(Query.all()).entities();
        // One round has so many holders that a scan is cheaper.
        for (int i = round == 4 ? 8000 : 60; i > 0; i--) {
            Entity entity = all.get(random.nextInt(all.size()));
            world.set(entity, new Burning(i));
            world.set(random.nextBoolean() ? entity : all.get(random.nextInt(all.size())), new Wet(i));
            if (random.nextInt(8) == 0) {
                world.set(entity, new Heavy(i));
            }
        }
        for (int i = 0; i < 100; i++) {
            world.despawn(all.get(random.nextInt(all.size())));
        }
        switch (round) {
            case 1 -> world.select(Query.all()).set(new Tag());
            case 2 -> world.spawnMany(5000, Body.class, Body::new);
            case 3 -> world.select(Query.all()).remove(Tag.class);
            case 5 -> world.select(Query.all()).remove(Burning.class);
            default -> world.shrink();
        }
    }
}
