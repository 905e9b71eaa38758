package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.core.Component;
import dev.colonnade.core.Entity;
import dev.colonnade.core.IntField;
import dev.colonnade.core.World;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class OrderTest {
    record Depth(int z) {}

    record Other() {}

    private static final IntField Z = Component.of(Depth.class).intField("z");

    private final World world = World.create();
    private final Schedule schedule = Schedule.builder(world).threads(1).build();

    @AfterEach
    void close() {
        schedule.close();
        world.close();
    }

    @Test
    void aShuffledSystemVisitsEveryEntityInAnOrderOfTheSeedAndTheStep() {
        var steps = shuffledSteps(7);
        assertThat(steps.get(0)).isNotEqualTo(steps.get(1));
        assertThat(steps)
                .allSatisfy(step -> assertThat(step.stream().sorted().toList())
                        .isEqualTo(IntStream.range(0, 5000).boxed().toList()));
        assertThat(shuffledSteps(7)).isEqualTo(steps);
        assertThat(shuffledSteps(8).get(0)).isNotEqualTo(steps.get(0));
    }

    @Test
    void aSortedSystemVisitsThoseWithTheFieldInTheOrderThatTheyHadAtItsStart() {
        var middle = world.spawn(new Depth(2));
        var far = world.spawn(new Depth(9), new Other());
        var near = world.spawn(new Depth(-1));
        world.spawn(new Other());
        var visited = new ArrayList<Entity>();
        schedule.system("flip").sortedBy(Z).forEach((entity, frame) -> {
            visited.add(entity);
            frame.set(entity, new Depth(-frame.get(entity, Z)));
        });
        schedule.system("draw").sortedByDescending(Z).forEach((entity, _) -> visited.add(entity));
        schedule.step(1);
        assertThat(visited).containsExactly(near, middle, far, near, middle, far);
    }

    @Test
    void anEntitysRandomNumbersDoNotDependOnTheOrder() {
        world.spawnMany(50, Depth.class, Depth::new);
        var shuffled = new HashMap<Entity, Float>();
        var expected = new HashMap<Entity, Float>();
        schedule.system("roll").shuffled().forEach((entity, frame) -> {
            shuffled.put(entity, frame.randomFloat());
            expected.put(entity, frame.randomFloat(entity, 0));
        });
        schedule.step(1);
        assertThat(shuffled).hasSize(50).isEqualTo(expected);
    }

    @Test
    void aFailedOrderedSystemIsRolledBack() {
        var first = world.spawn(new Depth(1));
        world.spawn(new Depth(2));
        schedule.system("divide")
                .sortedBy(Z)
                .forEach(Depth.class, (entity, depth, frame) -> frame.set(entity, new Depth(10 / (depth.z() - 2))));
        assertThatThrownBy(() -> schedule.step(1)).hasCauseInstanceOf(ArithmeticException.class);
        assertThat(world.get(first, Z)).isEqualTo(1);
        assertThat(world.despawn(first)).isTrue();
    }

    @Test
    void aWorkerSystemCannotHaveAnOrder() {
        schedule.system("move").shuffled().update(Depth.class, (depth, _) -> depth);
        assertThatThrownBy(() -> schedule.step(1)).hasMessageContainingAll("'move'", "forEach");
    }

    private static List<List<Integer>> shuffledSteps(long seed) {
        try (var seeded = World.builder().seed(seed).build();
                var steps = Schedule.builder(seeded).threads(1).build()) {
            seeded.spawnMany(5000, Depth.class, Depth::new);
            List<List<Integer>> orders = List.of(new ArrayList<>(), new ArrayList<>());
            steps.system("act")
                    .shuffled()
                    .forEach(
                            Depth.class,
                            (_, depth, frame) -> orders.get((int) frame.step()).add(depth.z()));
            steps.step(2);
            return orders;
        }
    }
}
