package dev.colonnade.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class TriggerProperties {
    record Alarm(Entity stopAt) {}

    @Property(tries = 50, seed = "19")
    void anEventReachesTheAncestorsUpToTheOneThatStopsIt(@ForAll long seed) {
        var random = new SplittableRandom(seed);
        try (var world = World.create()) {
            List<Entity> entities = world.spawnMany(12, Prefab.of());
            Map<Entity, Entity> parents = new HashMap<>();
            List<Entity> reached = new ArrayList<>();
            List<Entity> expected = new ArrayList<>();
            world.hooks().on(Alarm.class, (entity, alarm, trigger) -> {
                reached.add(entity);
                if (entity.equals(alarm.stopAt())) {
                    trigger.stop();
                }
            });
            CommandBuffer commands = world.newCommandBuffer();
            for (int step = 0; step < 40; step++) {
                int child = random.nextInt(1, 12);
                Entity parent = entities.get(random.nextInt(child));
                commands.relate(entities.get(child), Relation.PARENT, parent);
                parents.put(entities.get(child), parent);
                Entity origin = entities.get(random.nextInt(12));
                Alarm alarm = new Alarm(entities.get(random.nextInt(12)));
                commands.trigger(origin, alarm, Relation.PARENT);
                for (Entity at = origin; at != null; at = at.equals(alarm.stopAt()) ? null : parents.get(at)) {
                    expected.add(at);
                }
            }
            commands.apply();
            assertThat(reached).isEqualTo(expected);
        }
    }
}
