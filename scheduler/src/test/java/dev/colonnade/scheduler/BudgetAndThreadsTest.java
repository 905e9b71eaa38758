package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.colonnade.core.Component;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Grid;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The thread count never decides what fits a budget. */
class BudgetAndThreadsTest extends Scene {
    record Spot(float x, float y) {}

    record Far(Grid grid) {}

    @Test
    void everyBudgetGivesTheSameFailuresContentsAndBytesAtAnyThreadCount() {
        Set<Object> failures = new HashSet<>();
        for (long budget = 1_400_000; budget < 4_000_000; budget += 200_000) {
            List<Object> alone = outcome(budget, 1);
            assertThat(outcome(budget, 16)).as("within %d", budget).isEqualTo(alone);
            failures.add(alone.getFirst());
        }
        assertThat(failures).contains(List.of()).hasSizeGreaterThan(2);
    }

    @Test
    void systemThatEmitsWithoutEndIsStoppedByTheBudget() {
        restart(World.builder().memoryBudget(1 << 20), 2);
        schedule.system("flood").concurrent().rollback(false).emits(Total.class).run(frame -> {
            for (long i = 0; i < Long.MAX_VALUE; i++) {
                frame.emit(new Total(i));
            }
        });
        frameFailsWith(CoreError.OUT_OF_MEMORY, "events");
        world.shrink();
        assertThat(world.stats().scratchBytes()).isZero();
    }

    @Test
    void systemsThatRebuildGridsTakeTurnsUnderABudget() {
        restart(World.builder().memoryBudget(1 << 20), 2);
        var spot = Component.of(Spot.class);
        var grids = Grid.builder(world)
                .axis(spot.floatField("x"), 0, 1)
                .axis(spot.floatField("y"), 0, 1)
                .cellSize(1);
        grids.build();
        grids.build(Far.class, Far::new);
        schedule.system("near").concurrent().writesResource(Grid.class).run(_ -> {});
        schedule.system("far").concurrent().writesResource(Far.class).run(_ -> {});
        assertThat(schedule.explain()).contains("the memory budget");
    }

    private List<Object> outcome(long budget, int threads) {
        restart(World.builder().memoryBudget(budget), threads);
        schedule.system("watch").columns(ALL.changed(Count.class), (_, _) -> {});
        schedule.initialize();
        world.spawnMany(CROWD, Count.class, Count::new);
        Form.CONCURRENT_FOR_EACH.write(schedule.system("set"), ALL, (_, count, _) -> count + 1);
        Form.UPDATE.write(schedule.system("add"), ALL, (_, count, _) -> count + 1);
        Form.COLUMNS.visit(
                schedule.system("emit").emits(Total.class),
                ALL,
                (_, count, frame) -> frame.emit(new Total(count.value())));
        for (String name : List.of("sort", "sort again")) {
            schedule.system(name)
                    .concurrent()
                    .query(ALL.read(Count.class))
                    .run(frame ->
                            frame.select(ALL.read(Count.class)).sortedBy(COUNT).forEach(_ -> {}));
        }
        Throwable first = catchThrowable(this::frame);
        List<String> failed = first == null
                ? List.of()
                : Stream.concat(Stream.of(first), Stream.of(first.getSuppressed()))
                        .map(failure -> failure.getMessage().split("'", -1)[1])
                        .distinct()
                        .toList();
        return List.of(failed, Snapshot.hash(world), world.stats().offHeapBytes());
    }
}
