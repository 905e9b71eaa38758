package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.Component;
import dev.colonnade.core.Disabled;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Query;
import dev.colonnade.core.Relation;
import dev.colonnade.core.World;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** {@code propagate} against a recursive model. */
class PropagationProperties {
    record Local(long value) {}

    record Global(long value) {}

    private int computed;

    @Property(tries = 60, seed = "4")
    void matchesARecursiveModelUnderAnyEdits(@ForAll long seed, @ForAll boolean sparse) {
        SplittableRandom random = new SplittableRandom(seed);
        try (World world = World.create();
                Schedule schedule = propagating(world)) {
            world.define(sparse ? Component.of(Local.class).sparse() : Component.of(Local.class));
            List<Entity> entities = new ArrayList<>();
            for (int round = 0; round < 25; round++) {
                while (entities.size() < 25) {
                    Entity entity = world.spawn(new Local(random.nextInt(100)), new Global(0));
                    if (!entities.isEmpty()) {
                        world.hierarchy().attach(entity, entities.get(random.nextInt(entities.size())));
                    }
                    entities.add(entity);
                }
                for (int edits = random.nextInt(4); edits > 0 && !entities.isEmpty(); edits--) {
                    edit(
                            world,
                            entities.get(random.nextInt(entities.size())),
                            entities.get(random.nextInt(entities.size())),
                            random);
                    entities.removeIf(entity -> !world.isAlive(entity));
                }
                schedule.step(1);
                entities.stream()
                        .filter(entity -> isCovered(world, entity))
                        .forEach(entity -> assertThat(
                                        world.get(entity, Global.class).value())
                                .isEqualTo(model(world, entity)));
            }
        }
    }

    @Example
    void computesOnlyTheSubtreesBelowAChangeAndEachEntityOnce() {
        try (World world = World.create();
                Schedule schedule = propagating(world)) {
            world.spawnMany(20_000, Local.class, Local::new);
            world.select(Query.all()).set(new Global(0));
            List<Entity> chain = world.select(Query.all()).entities().reversed();
            IntStream.range(1, chain.size()).forEach(i -> world.hierarchy().attach(chain.get(i), chain.get(i - 1)));
            assertThat(computedByAFrame(schedule)).isEqualTo(20_000);
            assertThat(computedByAFrame(schedule)).isZero();
            world.set(chain.get(19_990), new Local(1));
            world.set(chain.get(19_995), new Local(1));
            assertThat(computedByAFrame(schedule)).isEqualTo(10);
            world.hierarchy().attach(chain.get(19_997), chain.getFirst());
            assertThat(computedByAFrame(schedule)).isEqualTo(3);
        }
    }

    private int computedByAFrame(Schedule schedule) {
        computed = 0;
        schedule.step(1);
        return computed;
    }

    private Schedule propagating(World world) {
        Schedule schedule = Schedule.builder(world).threads(1).build();
        schedule.system("place")
                .propagate(
                        Relation.PARENT,
                        Global.class,
                        Local.class,
                        local -> counted(local.value()),
                        (parent, local) -> counted(31 * parent.value() + local.value()));
        return schedule;
    }

    private Global counted(long value) {
        computed++;
        return new Global(value);
    }

    private static void edit(World world, Entity entity, Entity other, SplittableRandom random) {
        switch (random.nextInt(10)) {
            case 0, 1 -> world.set(entity, new Local(random.nextInt(100)));
            case 2 -> world.set(entity, new Global(-1));
            case 3 -> world.remove(entity, Local.class);
            case 4 -> world.remove(entity, Global.class);
            case 5 -> world.hierarchy().detach(entity);
            case 6 -> world.despawn(entity);
            case 7 -> world.set(entity, new Disabled());
            default -> {
                if (!entity.equals(other) && !world.hierarchy().ancestors(other).contains(entity)) {
                    world.hierarchy().attach(entity, other);
                }
            }
        }
    }

    private static boolean isCovered(World world, Entity entity) {
        return world.has(entity, Local.class) && world.has(entity, Global.class);
    }

    private static long model(World world, Entity entity) {
        return world.get(entity, Local.class).value()
                + world.hierarchy()
                        .parent(entity)
                        .filter(parent -> isCovered(world, parent))
                        .map(parent -> 31 * model(world, parent))
                        .orElse(0L);
    }
}
