package dev.colonnade.core;

import static dev.colonnade.core.Refusals.assertRefused;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.ModelTypes.Body;
import dev.colonnade.core.ModelTypes.Charge;
import dev.colonnade.core.ModelTypes.Fuse;
import dev.colonnade.core.ModelTypes.Health;
import dev.colonnade.core.ModelTypes.Loadout;
import dev.colonnade.core.ModelTypes.Mood;
import dev.colonnade.core.ModelTypes.Name;
import dev.colonnade.core.ModelTypes.Point;
import dev.colonnade.core.ModelTypes.Stunned;
import dev.colonnade.core.ModelTypes.Tag;
import dev.colonnade.core.facade.WorldFacade;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.storage.TickColumns;
import dev.colonnade.memory.Block;
import dev.colonnade.memory.SlabPool;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class BudgetTest {
    private static final long BUDGET = 2 << 20;
    private static final Pattern NEEDED = Pattern.compile("needs (\\d+) more bytes");
    private static final Query EVERYTHING = Query.all().includingDisabled();
    private static final Loadout LOADOUT =
            new Loadout(new Tag(), Optional.of(new Health(1)), Optional.of(new Stunned()), new Fuse((byte) 1));

    /** Each is given the entities of a world whose chunks and pages are exactly full. */
    private static final Map<String, BiConsumer<World, List<Entity>>> OPERATIONS = new TreeMap<>(Map.ofEntries(
            entry("spawn one", (world, _) -> world.spawn(new Point(0, 0))),
            entry("spawn two", (world, _) -> world.spawn(new Tag(), Mood.CALM)),
            entry("spawn a bundle", (world, _) -> world.spawn(Picker.body(1), LOADOUT)),
            entry("spawn many", (world, _) -> world.spawnMany(4100, Body.class, Picker::body)),
            entry("promise a handle", (world, _) -> world.newCommandBuffer().spawn()),
            entry("add", (world, all) -> world.set(all.getFirst(), Mood.CALM)),
            entry("add a sparse type", (world, all) -> world.set(all.getFirst(), new Charge(1, ""))),
            entry("set a bundle", (world, all) -> world.set(all.getFirst(), Picker.body(-1))),
            entry("remove", (world, all) -> world.remove(all.getFirst(), Point.class)),
            entry("remove a bundle", (world, all) -> world.remove(all.getLast(), Body.class)),
            entry("attach", (world, all) -> world.hierarchy().attach(all.getFirst(), all.getLast())),
            entry("tag a selection", (world, _) -> world.select(EVERYTHING).set(new Tag())),
            entry(
                    "set a bundle on a selection",
                    (world, _) -> world.select(EVERYTHING).set(LOADOUT)),
            entry(
                    "remove from a selection",
                    (world, _) -> world.select(EVERYTHING).remove(Body.class)),
            entry(
                    "track changes",
                    (world, _) -> TickColumns.trackChanged(
                            storage(world), storage(world).types.component(Point.class)))));

    @TestFactory
    Stream<DynamicTest> runningOutAtEachAllocationInTurnLeavesTheWorldUnchanged() {
        return OPERATIONS.entrySet().stream()
                .map(each -> DynamicTest.dynamicTest(each.getKey(), () -> starve(each.getValue())));
    }

    @Test
    void fullWorldStaysWithinItsBudgetAndWorksAgainAfterDespawning() {
        try (var world = World.builder().memoryBudget(BUDGET).build()) {
            assertRefused(
                    CoreError.OUT_OF_MEMORY,
                    () -> IntStream.range(0, 1000)
                            .forEach(_ -> world.spawnMany(1000, Point.class, i -> new Point(i, 0))),
                    "budget of " + BUDGET);
            int count = world.stats().entities();
            assertThat(world.stats().offHeapBytes()).isLessThanOrEqualTo(BUDGET);
            assertThat(count).isGreaterThan((int) (BUDGET / 24));
            world.clear();
            world.shrink();
            world.spawnMany(count, Point.class, i -> new Point(i, 0));
            assertThat(world.stats().entities()).isEqualTo(count);
        }
    }

    @Test
    void refusedBatchKeepsNoneOfTheBudget() {
        try (var world = World.builder().memoryBudget(BUDGET).build()) {
            // The rows fit, and their handles do not.
            assertRefused(CoreError.OUT_OF_MEMORY, () -> world.spawnMany(300_000, Tag.class, _ -> new Tag()));
            world.shrink();

            assertThat(world.stats().offHeapBytes()).isLessThan(BUDGET / 100);
        }
    }

    @Test
    void orderedVisitsKeepNoneOfTheBudget() {
        try (var world = World.builder().memoryBudget(BUDGET).build()) {
            world.spawnMany(10_000, Point.class, i -> new Point(i, 0));
            Selection points = world.select(EVERYTHING);
            world.shrink();
            long before = world.stats().offHeapBytes();
            for (int seed = 0; seed < 20; seed++) {
                points.shuffled(seed).entities();
                points.sortedBy(Component.of(Point.class).intField("x")).entities();
            }
            world.shrink();

            assertThat(world.stats().offHeapBytes()).isEqualTo(before);
        }
    }

    @Test
    void budgetMustBePositive() {
        assertRefused(CoreError.INVALID_ARGUMENT, () -> World.builder().memoryBudget(0));
    }

    /** Takes all free memory away, and after each refusal gives back just what the refused allocation needed. */
    private static void starve(BiConsumer<World, List<Entity>> operation) {
        List<String> calls = new ArrayList<>();
        List<String> expectedCalls = new ArrayList<>();
        try (var world = populate(calls);
                var unhindered = populate(expectedCalls)) {
            List<Entity> entities = world.select(EVERYTHING).entities();
            List<Object> before = contents(world);
            SlabPool pool = storage(world).pool;
            Deque<Block> ballast = exhaust(pool);
            int refusals = 0;
            for (long needed; (needed = shortfall(() -> operation.accept(world, entities))) > 0; refusals++) {
                assertThat((Object) contents(world)).isEqualTo(before);
                assertThat(calls).isEmpty();
                for (long freed = 0; freed < needed; freed += Block.ALIGNMENT) {
                    pool.release(ballast.removeLast());
                }
            }
            operation.accept(unhindered, entities);

            assertThat(refusals).isPositive();
            assertThat((Object) contents(world)).isEqualTo(contents(unhindered));
            assertThat(calls).isEqualTo(expectedCalls);
        }
    }

    private static World populate(List<String> calls) {
        record Named(Point point, Name name) implements Bundle {}
        World world = ModelTypes.newWorld(World.builder().memoryBudget(BUDGET));
        world.spawnMany(8192 - 8, Point.class, i -> new Point(i, 0));
        world.spawnMany(8, Named.class, i -> new Named(new Point(i, 1), new Name("named")));
        world.hooks().onAdd(Health.class, (_, _) -> calls.add("add"));
        world.hooks().onRemove(Point.class, (_, _) -> calls.add("remove"));
        return world;
    }

    private static Deque<Block> exhaust(SlabPool pool) {
        Deque<Block> ballast = new ArrayDeque<>();
        shortfall(() -> Stream.generate(() -> pool.allocate(Block.ALIGNMENT)).forEach(ballast::add));
        return ballast;
    }

    /** Returns the size of the allocation that an action was refused, or 0 if it succeeded. */
    private static long shortfall(Runnable action) {
        try {
            action.run();
            return 0;
        } catch (ColonnadeException e) {
            assertThat(e.code()).isEqualTo(CoreError.OUT_OF_MEMORY);
            return Long.parseLong(NEEDED.matcher(e.detail())
                    .results()
                    .findFirst()
                    .orElseThrow()
                    .group(1));
        }
    }

    private static List<Object> contents(World world) {
        List<Object> contents = new ArrayList<>(world.select(EVERYTHING).entities());
        contents.add(world.select(EVERYTHING.parentHas(Point.class)).entities());
        for (Class<?> type : ModelTypes.COMPONENTS) {
            world.select(EVERYTHING).forEach(type, (entity, value) -> contents.add(List.of(entity, value)));
        }
        return contents;
    }

    private static Storage storage(World world) {
        return ((WorldFacade) world).engine.storage;
    }
}
