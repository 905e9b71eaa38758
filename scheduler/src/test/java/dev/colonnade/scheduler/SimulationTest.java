package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.core.Component;
import dev.colonnade.core.FloatField;
import dev.colonnade.core.Grid;
import dev.colonnade.core.Query;
import dev.colonnade.core.World;
import java.util.HashSet;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SimulationTest {
    record Spot(float x, float y) {}

    record Crowd(int neighbours) {}

    private static final FloatField X = Component.of(Spot.class).floatField("x");
    private static final FloatField Y = Component.of(Spot.class).floatField("y");
    private static final Query PLACED = Query.all().read(Spot.class);
    private static final int SIDE = 150;

    @Test
    void workersSearchTheGridAfterTheSystemThatRebuildsIt() {
        try (var world = lattice();
                var schedule = Schedule.builder(world).threads(3).build()) {
            schedule.system("index")
                    .concurrent()
                    .query(PLACED)
                    .writesResource(Grid.class)
                    .run(SimulationTest::rebuild);
            schedule.system("count").readsResource(Grid.class).update(Crowd.class, Spot.class, (_, spot, tick) -> {
                int found = 0;
                for (var near = tick.resource(Grid.class).cursor().within(spot.x(), spot.y(), 1); near.next(); ) {
                    found++;
                }
                return new Crowd(found);
            });
            schedule.step(1);
            var crowds = new HashSet<Crowd>();
            world.select(Query.all()).forEach(Crowd.class, (_, crowd) -> crowds.add(crowd));
            assertThat(crowds).containsExactly(new Crowd(5));
            assertThat(schedule.explain()).contains("the resource Grid");
        }
    }

    @Test
    void aWorkerThatOnlyReadsTheGridCannotRebuildIt() {
        try (var world = lattice();
                var schedule = Schedule.builder(world).threads(1).build()) {
            schedule.system("index")
                    .concurrent()
                    .query(PLACED)
                    .readsResource(Grid.class)
                    .run(SimulationTest::rebuild);
            assertThatThrownBy(() -> schedule.step(1)).hasMessageContaining(".writesResource(Grid.class)");
        }
    }

    @Test
    void aSweepSharesTheHostsThreadsAndGivesEachWorldItsOwnResult() {
        var started = new AtomicInteger();
        ThreadFactory factory = task -> {
            started.incrementAndGet();
            return Thread.ofPlatform().daemon().unstarted(task);
        };
        try (var pool = WorkerPool.of(3, factory)) {
            var results = IntStream.rangeClosed(1, 6)
                    .parallel()
                    .mapToObj(speed -> drift(pool, speed))
                    .toList();
            assertThat(results).containsExactly(4f, 8f, 12f, 16f, 20f, 24f);
        }
        assertThat(started).hasValue(2);
    }

    private static float drift(WorkerPool pool, float speed) {
        try (var world = World.create();
                var schedule = Schedule.builder(world).workers(pool).build()) {
            world.spawnMany(20_000, Spot.class, _ -> new Spot(0, 0));
            var last = world.spawn(new Spot(0, 0));
            schedule.system("drift").update(Spot.class, (spot, _) -> new Spot(spot.x() + speed, spot.y()));
            schedule.step(4);
            return world.get(last, X);
        }
    }

    private static World lattice() {
        var world = World.create();
        world.spawnMany(SIDE * SIDE, Spot.class, i -> new Spot(i % SIDE, Math.floorDiv(i, SIDE)));
        world.select(PLACED).set(new Crowd(0));
        Grid.builder(world)
                .wrappedAxis(X, 0, SIDE)
                .wrappedAxis(Y, 0, SIDE)
                .cellSize(2)
                .build();
        return world;
    }

    private static void rebuild(Frame frame) {
        frame.resource(Grid.class).rebuild(frame.select(PLACED));
    }
}
