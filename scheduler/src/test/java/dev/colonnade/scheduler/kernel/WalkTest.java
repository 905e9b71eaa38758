package dev.colonnade.scheduler.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.colonnade.core.Component;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.FloatField;
import dev.colonnade.core.Grid;
import dev.colonnade.core.Link;
import dev.colonnade.core.Neighbours;
import dev.colonnade.core.Query;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Schedule;
import dev.colonnade.scheduler.Simd;
import dev.colonnade.scheduler.Tick;
import dev.colonnade.scheduler.Update;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Loops over neighbours and links: what {@code explain()} says of them, and how they fare among crowds and failures. */
class WalkTest {
    private static final boolean HAS_LANES = SimdSupport.obstacle(Simd.EAGER) == null && LaneEmitter.lanes() > 2;
    private static final int SIDE = 80;

    record Spot(float x, float y, float mass) {}

    record Found(double sum, int count, Entity nearest) {}

    record Kept(Neighbours cursor) {}

    private static final FloatField X = Component.of(Spot.class).floatField("x");
    private static final FloatField Y = Component.of(Spot.class).floatField("y");
    private static final FloatField MASS = Component.of(Spot.class).floatField("mass");
    private static final Link<Void> KNOWS = Link.of("knows");

    private static Neighbours near(Spot spot, Tick tick) {
        return tick.resource(Grid.class).cursor().within(spot.x(), spot.y(), 1);
    }

    private static Found found(double sum) {
        return new Found(sum, 0, Entity.NONE);
    }

    /** Returns a world of agents at random places, of which some stand in one cell. */
    private static World populated(int agents, int crowd) {
        World world = World.create();
        var random = new SplittableRandom(1);
        for (int i = 0; i < agents; i++) {
            float spread = i < crowd ? 1 : SIDE - 0.01f;
            world.spawn(new Spot(random.nextFloat(spread), random.nextFloat(spread), random.nextFloat()), found(-1));
        }
        Grid grid = Grid.builder(world)
                .wrappedAxis(X, 0, SIDE)
                .wrappedAxis(Y, 0, SIDE)
                .cellSize(1)
                .carry(MASS)
                .build();
        grid.rebuild(world.select(Query.all()));
        world.resources().set(new Kept(grid.newCursor()));
        return world;
    }

    private static void add(Schedule schedule, Update.Of2<Found, Spot> body) {
        schedule.system("subject")
                .readsResource(Grid.class, Kept.class)
                .looksUp(Spot.class)
                .update(Found.class, Spot.class, body);
    }

    private static String explain(Update.Of2<Found, Spot> body) {
        try (World world = populated(40, 10);
                var schedule = Schedule.builder(world).simd(Simd.EAGER).build()) {
            add(schedule, body);
            schedule.step(2);
            return schedule.explain();
        }
    }

    private static List<Found> results(World world) {
        return world.select(Query.all()).entities().stream()
                .map(entity -> world.get(entity, Found.class))
                .toList();
    }

    @Test
    void aLoopThatDoesNotLiftIsToldWhy() {
        assertThat(explain((_, spot, tick) -> found(near(spot, tick).next() ? 1 : 0)))
                .contains("not lifted", "calls next() elsewhere than as the first test of a loop");
        assertThat(explain((_, spot, tick) -> found(
                        tick.resource(Kept.class)
                                        .cursor()
                                        .within(spot.x(), 0, 1)
                                        .next()
                                ? 1
                                : 0)))
                .contains("not lifted", "uses a cursor that was made outside the lambda");
        assertThat(explain((_, spot, tick) -> {
                    int pairs = 0;
                    for (var near = near(spot, tick); near.next(); ) {
                        for (var other = tick.linked(near.entity(), KNOWS); other.next(); ) {
                            pairs++;
                        }
                    }
                    return found(pairs);
                }))
                .contains("not lifted", "nests loops over neighbours or links");
        assertThat(explain((_, spot, tick) -> {
                    double sum = 0;
                    for (var near = tick.resource(Grid.class).cursor().nearest(spot.x(), spot.y(), 3); near.next(); ) {
                        sum += near.dx();
                    }
                    return found(sum);
                }))
                .contains("not lifted", "calls nearest on a cursor; only searches by within and inBox lift");
        assertThat(explain((old, spot, tick) -> {
                    Entity heaviest = old.nearest();
                    for (var near = near(spot, tick); near.next(); ) {
                        if (!tick.isAlive(heaviest) || near.get(MASS) > tick.get(heaviest, MASS)) {
                            heaviest = near.entity();
                        }
                    }
                    return new Found(0, 0, heaviest);
                }))
                .contains("not lifted", "each pass's lookup depends on the one before");
    }

    @Test
    void aSearchThatTakesOneRowAtATimeIsToldWhy() {
        assumeTrue(HAS_LANES);
        assertThat(explain((_, spot, tick) -> {
                    double sum = 0;
                    for (var near = near(spot, tick); near.next(); ) {
                        sum += tick.get(near.entity(), MASS);
                    }
                    return found(sum);
                }))
                .contains("neighbours (lookup", "one row at a time, because it looks entities up");
        assertThat(explain((_, spot, tick) -> {
                    double sum = 0;
                    for (var near = tick.resource(Grid.class).cursor().within(spot.x(), spot.y(), 17); near.next(); ) {
                        sum += near.dx();
                    }
                    return found(sum);
                }))
                .contains("one row at a time, because it reaches over 16 cells");
    }

    @Test
    void aRowThatThrowsInALoopRollsTheSystemBack() {
        try (World world = populated(300, 10);
                var schedule =
                        Schedule.builder(world).simd(Simd.EAGER).threads(4).build()) {
            world.spawn(new Spot(5, 5, -1), found(-1));
            world.resources().get(Grid.class).rebuild(world.select(Query.all()));
            add(schedule, (_, spot, tick) -> {
                double sum = 0;
                for (var near = near(spot, tick); near.next(); ) {
                    sum += near.get(MASS) < 0 ? tick.get(Entity.NONE, MASS) : 1;
                }
                return found(sum);
            });
            assertThatThrownBy(() -> schedule.step(1)).hasStackTraceContaining(CoreError.DEAD_ENTITY.name());
            assertThat(schedule.explain()).contains("neighbours");
            assertThat(results(world)).containsOnly(found(-1));
        }
    }

    private static Found survey(Spot spot, Tick tick) {
        double sum = 0;
        double least = 2;
        int count = 0;
        Entity nearest = null;
        for (var near = near(spot, tick); near.next(); ) {
            if (near.distanceSquared() > 0 && near.distanceSquared() < least) {
                least = near.distanceSquared();
                nearest = near.entity();
            }
            sum += near.dx() * near.get(MASS);
            if (++count > 9000 * spot.mass() * spot.mass() * spot.mass()) {
                break;
            }
        }
        return new Found(sum, count, nearest == null ? Entity.NONE : nearest);
    }

    /** The rows fill several chunks and buckets, and the crowd's candidates do not fit in one go. */
    @Test
    @Tag("fresh-jvm")
    @Timeout(120)
    void aSearchBecomesSimdAndGivesTheLambdasBitsInACrowdAtAnyThreadCount() {
        assumeTrue(HAS_LANES);
        BiFunction<Spot, Tick, Found> opaque = WalkTest::survey;
        List<Found> expected;
        try (World world = populated(16_000, 4500);
                var schedule = Schedule.of(world)) {
            add(schedule, (_, spot, tick) -> opaque.apply(spot, tick));
            schedule.step(1);
            assertThat(schedule.explain()).contains("not lifted");
            expected = results(world);
        }
        for (int threads : List.of(1, 4)) {
            try (World world = populated(16_000, 4500);
                    var schedule = Schedule.builder(world).threads(threads).build()) {
                add(schedule, (_, spot, tick) -> survey(spot, tick));
                schedule.warmUp();
                schedule.step(2);
                assertThat(schedule.explain())
                        .contains("; SIMD", "neighbours in lanes")
                        .doesNotContain("at a time");
                assertThat(results(world)).isEqualTo(expected);
            }
        }
    }
}
