package dev.colonnade.scheduler;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.colonnade.core.Checkpoint;
import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Component;
import dev.colonnade.core.Coordinates;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.IntField;
import dev.colonnade.core.Lattice;
import dev.colonnade.core.Neighbourhood;
import dev.colonnade.core.Query;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

class LatticeTest {
    record At(int x, int y) {}

    enum Species {
        SHEEP,
        WOLF
    }

    record Meals(int count) {}

    record Soil(float water, double heat, boolean paved, Species last) {}

    record Felt(double sum, Entity cell) {}

    record Label(String text) {}

    record Wide(long a, int b) {}

    record Second(Lattice lattice) {}

    private static final IntField X = Component.of(At.class).intField("x");
    private static final IntField Y = Component.of(At.class).intField("y");

    private final World world = World.create();

    @AfterEach
    void close() {
        world.close();
    }

    private Lattice.Builder square(int side) {
        return Lattice.builder(world).axis(side).axis(side);
    }

    private static Soil soil(Coordinates at) {
        return new Soil(at.x(), at.y(), at.x() > at.y(), at.x() % 2 == 0 ? Species.SHEEP : Species.WOLF);
    }

    private static void assertRefused(CoreError code, String words, Executable action) {
        ColonnadeException e = assertThrows(ColonnadeException.class, action);
        if (e.code() == SchedulerError.SYSTEM_FAILED) {
            e = assertInstanceOf(ColonnadeException.class, e.getCause());
        }
        assertEquals(code, e.code());
        assertTrue(String.valueOf(e.getMessage()).contains(words), e.getMessage());
    }

    @Test
    void threeWolvesEatOneSheepOnceAndItDoesNotActAgain() {
        Lattice land = square(3)
                .agents(X, Y)
                .kinds(Component.of(Species.class).enumField("value", Species.class))
                .build();
        for (int i = 0; i < 3; i++) {
            world.spawn(new At(1, 1), Species.WOLF, new Meals(0));
        }
        Entity sheep = world.spawn(new At(1, 1), Species.SHEEP);
        Schedule schedule = Schedule.of(world);
        schedule.system("eat")
                .shuffled()
                .forEach(
                        Meals.class,
                        (wolf, _, frame) -> land.at(1, 1)
                                .only(Species.SHEEP)
                                .randomAgent(frame.random())
                                .ifPresent(prey -> {
                                    frame.commands().despawn(prey);
                                    frame.set(wolf, new Meals(1));
                                }));
        schedule.system("act")
                .shuffled()
                .forEach(Species.class, (_, species, _) -> assertEquals(Species.WOLF, species));
        schedule.step(1);
        assertEquals(1, world.select(Query.all()).sum(Component.of(Meals.class).intField("count")));
        assertFalse(world.isAlive(sheep));
    }

    @Test
    void readsOfCellsLiftAndFollowEarlierSystems() {
        Lattice land = Lattice.builder(world)
                .wrappedAxis(70)
                .axis(70)
                .cells(Soil.class)
                .build();
        land.fill(LatticeTest::soil);
        for (int i = 0; i < 700; i++) {
            world.spawn(new At(i - 200, i % 70), new Felt(0, Entity.NONE));
        }
        Schedule schedule = Schedule.builder(world).threads(2).build();
        schedule.system("rain").update(Soil.class, (s, _) -> new Soil(s.water() + 100, s.heat(), s.paved(), s.last()));
        schedule.system("feel").readsResource(Lattice.class).update(Felt.class, At.class, (_, at, tick) -> {
            Lattice lattice = tick.resource(Lattice.class);
            Soil s = lattice.get(at.x(), at.y(), Soil.class);
            double sum = s.water() + s.heat() + (s.paved() ? 0.5 : 0) + (s.last() == Species.WOLF ? 0.25 : 0);
            return new Felt(sum + land.get(3, 4, Soil.class).heat(), lattice.cell(at.x(), at.y()));
        });
        schedule.step(3);
        world.select(Query.all()).forEach(At.class, Felt.class, (_, at, felt) -> {
            int x = Math.floorMod(at.x(), 70);
            assertEquals(304 + x + at.y() + (x > at.y() ? 0.5 : 0) + x % 2 * 0.25, felt.sum());
            assertEquals(new Coordinates(x, at.y()), world.get(felt.cell(), Coordinates.class));
        });
        String plan = schedule.explain();
        assertFalse(plan.contains("not lifted") || plan.contains("the last run called the lambda"), plan);

        world.spawn(new At(0, 70), new Felt(0, Entity.NONE));
        assertRefused(CoreError.INVALID_ARGUMENT, "(0, 70) is outside", () -> schedule.step(1));
    }

    @Test
    void cellsKeepTheirOwnRecordsThroughUpdatesWhateverTheOrderOfTheirRows() {
        Lattice land = square(3).cells(Meals.class).build();
        land.fill(at -> new Meals(10 * at.x() + at.y()));
        Schedule schedule = Schedule.of(world);
        schedule.system("feed").update(Meals.class, (meals, _) -> new Meals(meals.count() + 100));
        for (int step = 1; step <= 3; step++) {
            schedule.step(1);
            for (int cell = 0; cell < 9; cell++) {
                assertEquals(
                        new Meals(100 * step + 10 * (cell % 3) + cell / 3), land.get(cell % 3, cell / 3, Meals.class));
            }
            if (step == 2) {
                world.set(land.cell(1, 0), new Label("moved to another archetype"));
            }
        }
    }

    @Test
    void workerSystemMustDeclareTheLatticeThatItCaptured() {
        Lattice land = square(2).cells(Meals.class).build();
        land.fill(_ -> new Meals(1));
        assertEquals(new Meals(1), land.get(0, 0, Meals.class));
        Schedule schedule = Schedule.of(world);
        schedule.system("copy").update(Meals.class, (_, _) -> land.get(0, 0, Meals.class));
        assertRefused(CoreError.UNDECLARED_ACCESS, ".readsResource(Lattice.class)", () -> schedule.step(1));
    }

    @Test
    void everyEmptyCellIsAsLikelyHoweverFewAreLeft() {
        Lattice land = square(600).agents(X, Y).onePerCell().build();
        world.spawnMany(360_000, At.class, i -> new At(i % 600, i / 600));
        assertEquals(Optional.empty(), land.randomEmpty(new SplittableRandom(1)));
        Set<Coordinates> free = Set.of(
                new Coordinates(0, 0), new Coordinates(496, 6), new Coordinates(544, 436), new Coordinates(599, 599));
        free.forEach(at -> world.despawn(land.at(at.x(), at.y()).agents().getFirst()));
        assertFair(free, land::randomEmpty);
    }

    @Test
    void choicesInANeighbourhoodAreFair() {
        Lattice land = square(5).agents(X, Y).build();
        Entity first = world.spawn(new At(0, 0));
        Set<Entity> agents = Set.of(first, world.spawn(new At(0, 0)), world.spawn(new At(1, 2)));
        Neighbourhood near = land.vonNeumann(0, 1, 2);
        assertFair(agents, near::randomAgent);
        assertFair(Set.copyOf(near.cells()), near::randomCell);
        assertFair(
                Set.of(new Coordinates(1, 0), new Coordinates(1, 1), new Coordinates(0, 2)),
                land.moore(0, 1, 1)::randomEmpty);
    }

    private static <T> void assertFair(Set<T> choices, Function<RandomGenerator, Optional<T>> choose) {
        RandomGenerator random = new SplittableRandom(7);
        Map<T, Integer> counts = new HashMap<>();
        for (int i = 0; i < 1000 * choices.size(); i++) {
            counts.merge(choose.apply(random).orElseThrow(), 1, Integer::sum);
        }
        assertEquals(choices, counts.keySet());
        counts.values().forEach(count -> assertEquals(1000, count, 130));
    }

    @Test
    void crowdedCellIsFollowedAndCounted() {
        Lattice land = square(2).agents(X, Y).build();
        world.spawnMany(50_000, At.class, _ -> new At(0, 0));
        int left = 50_000;
        for (Entity agent : land.at(0, 0).agents()) {
            world.set(agent, new At(1, 1));
            assertEquals(--left, land.at(0, 0).count());
        }
        assertEquals(world.select(Query.all()).entities(), land.at(1, 1).agents());
    }

    @Test
    void misplacedAgentIsNamedUntilItHasMoved() {
        Lattice land = square(4).agents(X, Y).onePerCell().build();
        Entity first = world.spawn(new At(2, 3));
        Entity second = world.spawn(new At(2, 3));
        assertRefused(CoreError.INVALID_VALUE, "are both at (2, 3)", land::countEmpty);
        world.set(second, new At(4, 0));
        assertRefused(
                CoreError.INVALID_VALUE,
                second + " is at (4, 0), outside",
                () -> land.at(0, 0).count());
        world.set(second, new At(3, 3));
        assertEquals(List.of(first, second), land.moore(3, 2, 1).agents());
    }

    @Test
    void cellsNeedOneEntityEachFromFillOrAnImport() {
        Lattice land = square(3).cells(Soil.class).build();
        assertRefused(CoreError.INVALID_VALUE, "(0, 0) has no entity", () -> land.cell(1, 1));
        assertRefused(
                CoreError.INVALID_ARGUMENT, "not a Meals", () -> land.fill(at -> at.y() < 2 ? soil(at) : new Meals(0)));
        assertEquals(0, world.stats().entities());
        land.fill(LatticeTest::soil);
        assertRefused(CoreError.INVALID_ARGUMENT, "have entities already", () -> land.fill(LatticeTest::soil));
        Snapshot saved = Snapshot.of(world);
        world.despawn(land.cell(2, 1));
        assertRefused(CoreError.INVALID_VALUE, "(2, 1) has no entity", () -> land.get(0, 0, Soil.class));
        world.clear();
        saved.importInto(world);
        assertEquals(soil(new Coordinates(2, 1)), land.get(2, 1, Soil.class));
        saved.importInto(world);
        assertRefused(CoreError.INVALID_VALUE, "has two entities", () -> land.cell(0, 0));
    }

    @Test
    void badSettingsAndArgumentsAreRefusedWithTheirCause() {
        CoreError invalid = CoreError.INVALID_ARGUMENT;
        assertRefused(invalid, "0 cells", () -> square(0));
        assertRefused(invalid, "1 axes", () -> Lattice.builder(world).axis(3).build());
        assertRefused(invalid, "0 position fields", () -> square(3).build());
        assertRefused(invalid, "different fields", () -> square(3).agents(X, X).build());
        assertRefused(CoreError.NO_COLUMN, "reference field", () -> square(3).cells(Label.class));
        Lattice land = square(3).agents(X, Y).build();
        assertRefused(
                CoreError.ALREADY_DEFINED,
                "already has",
                () -> square(3).agents(X, Y).build());
        assertRefused(invalid, "given 3 coordinates", () -> land.at(0, 0, 0));
        assertRefused(invalid, "(-1, 0) is outside", () -> land.moore(-1, 0, 1));
        assertRefused(invalid, "radius is -1", () -> land.moore(0, 0, -1));
        assertRefused(invalid, "Species.WOLF", () -> land.at(0, 0).only(Species.WOLF));
        assertRefused(invalid, "without cells", () -> land.cell(0, 0));
        assertRefused(invalid, "in use", () -> world.undefine(At.class));
        Neighbourhood kept = land.at(0, 0);
        world.close();
        assertRefused(CoreError.CLOSED, "closed", kept::count);
    }

    @Test
    void latticeThatARewindDroppedIsFreedByTheNext() {
        try (Checkpoint before = Checkpoint.of(world)) {
            Lattice first = square(3).agents(X, Y).build();
            before.rewind();
            Lattice second = square(4).agents(X, Y).build();
            assertRefused(CoreError.EXPIRED, "removed", first::countEmpty);
            first.remove();
            assertEquals(second, world.resources().get(Lattice.class));
        }
    }

    /** At a limit, only the budget stands in the way. */
    @Test
    void sizesPastTheLimitsAreRefused() {
        try (World small = World.builder().memoryBudget(1 << 20).build()) {
            Function<Integer, Lattice.Builder> wide =
                    rows -> Lattice.builder(small).axis(1).axis(rows);
            assertRefused(
                    CoreError.OUT_OF_MEMORY,
                    "budget",
                    () -> wide.apply(1 << 28).agents(X, Y).build());
            assertRefused(
                    CoreError.LIMIT_EXCEEDED,
                    "cells",
                    () -> wide.apply((1 << 28) + 1).agents(X, Y).build());
            assertRefused(
                    CoreError.OUT_OF_MEMORY,
                    "budget",
                    () -> wide.apply(1 << 27).cells(Wide.class).build());
            assertRefused(
                    CoreError.LIMIT_EXCEEDED,
                    "bytes",
                    () -> wide.apply((1 << 27) + 1).cells(Wide.class).build());
        }
    }

    @Test
    void refusedOrRemovedLatticeHoldsNoMemory() {
        try (World small = World.builder().memoryBudget(1 << 20).build()) {
            Lattice.Builder builder = Lattice.builder(small).axis(400).axis(400).agents(X, Y);
            Lattice land = builder.build();
            assertRefused(
                    CoreError.OUT_OF_MEMORY,
                    "budget",
                    () -> Lattice.builder(small)
                            .axis(200)
                            .axis(200)
                            .agents(X, Y)
                            .cells(Wide.class)
                            .build(Second.class, Second::new));
            assertEquals(160_000, land.countEmpty());
            land.remove();
            assertRefused(CoreError.EXPIRED, "removed", land::countEmpty);
            small.shrink();
            assertEquals(0, small.stats().offHeapBytes());
            assertEquals(160_000, builder.build().countEmpty());
        }
    }
}
