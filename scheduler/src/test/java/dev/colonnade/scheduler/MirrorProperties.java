package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.Checkpoint;
import dev.colonnade.core.Component;
import dev.colonnade.core.Disabled;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Query;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class MirrorProperties {
    private static final Query ALL = Query.all();

    record Sprite(int image) {}

    @Property(tries = 150, seed = "1")
    void rendererThatFollowsChangesAndRemovalsAgreesWithTheWorld(@ForAll long seed, @ForAll boolean sparse) {
        var random = new SplittableRandom(seed);
        try (var world = World.create();
                var schedule = Schedule.builder(world).threads(1).build()) {
            world.define(sparse ? Component.of(Sprite.class).sparse() : Component.of(Sprite.class));
            Map<Entity, Sprite> values = new HashMap<>();
            Set<Entity> added = new HashSet<>();
            renderer(schedule, "hide").readsRemovals(Sprite.class).run(frame -> {
                frame.removals(Sprite.class).forEach(values::remove);
                frame.removals(Sprite.class).forEach(added::remove);
            });
            renderer(schedule, "show").where(ALL.added(Sprite.class)).forEach((entity, _) -> added.add(entity));
            renderer(schedule, "copy")
                    .where(ALL.changed(Sprite.class))
                    .forEach(Sprite.class, (entity, sprite, _) -> values.put(entity, sprite));
            List<Checkpoint> checkpoints = List.of(Checkpoint.of(world), Checkpoint.of(world));
            Snapshot snapshot = Snapshot.of(world);
            for (int turn = 0; turn < 200; turn++) {
                switch (random.nextInt(20)) {
                    case 0 -> checkpoints.get(random.nextInt(2)).capture();
                    case 1 -> checkpoints.get(random.nextInt(2)).rewind();
                    case 2 -> snapshot = Snapshot.of(world);
                    case 3 -> snapshot.restore(world);
                    case 4 -> {
                        schedule.groups().disable("screen");
                        schedule.step(1);
                    }
                    case 5, 6, 7 -> {
                        schedule.groups().enable("screen");
                        schedule.step(1);
                        List<Entity> all = world.select(ALL.with(Sprite.class).includingDisabled())
                                .entities();
                        assertThat(values.keySet()).isSubsetOf(all);
                        assertThat(added).isSubsetOf(all);
                        world.select(ALL).forEach(Sprite.class, (entity, sprite) -> {
                            assertThat(values).containsEntry(entity, sprite);
                            assertThat(added).contains(entity);
                        });
                    }
                    default -> edit(world, random);
                }
            }
        }
    }

    private static SystemBuilder renderer(Schedule schedule, String name) {
        return schedule.system(name).in(Phase.RENDER).group("screen");
    }

    private static void edit(World world, SplittableRandom random) {
        List<Entity> all = world.select(ALL.includingDisabled()).entities();
        Sprite sprite = new Sprite(random.nextInt());
        Entity one = all.isEmpty() ? world.spawn() : all.get(random.nextInt(all.size()));
        switch (random.nextInt(10)) {
            case 0 -> world.spawn(sprite);
            case 1 -> world.spawn(sprite, new Disabled());
            case 2 -> world.despawn(one);
            case 3 -> world.remove(one, Sprite.class);
            case 4, 5 -> world.set(one, new Disabled());
            case 6 -> world.remove(one, Disabled.class);
            case 7 -> world.select(ALL.with(Disabled.class)).remove(Disabled.class);
            default -> world.set(one, sprite);
        }
    }
}
