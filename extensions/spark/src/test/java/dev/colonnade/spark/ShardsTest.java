package dev.colonnade.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.core.Component;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Grid;
import dev.colonnade.core.Lattice;
import dev.colonnade.core.Query;
import dev.colonnade.core.Relation;
import dev.colonnade.core.Shard;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Frame;
import dev.colonnade.scheduler.Reduction;
import dev.colonnade.scheduler.Schedule;
import dev.colonnade.spark.Brawl.Hit;
import dev.colonnade.spark.Brawl.Place;
import dev.colonnade.spark.Brawl.Total;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.DoublePredicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ShardsTest {
    record Friend(Entity entity) {}

    /** An agent at each whole y below a bound, and any systems. */
    private record Line(int agents, Consumer<Schedule> systems) implements ShardedModel {
        @Override
        public double halo() {
            return 2;
        }

        @Override
        public void install(Schedule schedule) {
            schedule.world().define(Component.of(Brawl.Id.class).asIdentity());
            schedule.keepCurrent(Grid.builder(schedule.world())
                    .axis(Brawl.X, 0, 100)
                    .axis(Brawl.Y, 0, 100)
                    .cellSize(1)
                    .build());
            systems.accept(schedule);
        }

        @Override
        public void populate(World world, DoublePredicate isHere) {
            for (int i = 0; i < agents; i++) {
                world.spawn(new Brawl.Id(i), new Place(0, i));
            }
        }
    }

    private record Lone(int shard, int shards) implements Shard.Peers {
        @Override
        public void send(int to, byte[] message) {}

        @Override
        public byte[] receive(int from) throws IOException {
            throw new IOException("gone");
        }
    }

    private static Consumer<Schedule> forEach(BiConsumer<Entity, Frame> body) {
        return schedule -> schedule.system("each")
                .concurrent()
                .readsResource(Grid.class)
                .emits(Hit.class)
                .forEach(body::accept);
    }

    private static Consumer<Schedule> searching(double radius) {
        return schedule -> schedule.system("search").readsResource(Grid.class).update(Place.class, (place, tick) -> {
            double seen = 0;
            for (var near = tick.resource(Grid.class).cursor().within(0, place.y(), radius); near.next(); ) {
                seen++;
            }
            return new Place(seen / 100, place.y());
        });
    }

    private static Arguments refusal(String name, Consumer<Schedule> systems) {
        return Arguments.of(name, systems);
    }

    static Stream<Arguments> unshardable() {
        Reduction.OfDouble<Total> own = Reduction.OfDouble.of(Total.class, Total::new, 0, (a, b) -> a / 2 + b);
        AtomicInteger counter = new AtomicInteger();
        return Stream.of(
                refusal("one at a time", s -> s.system("a").shuffled().forEach((_, _) -> {})),
                refusal("one at a time", s -> s.system("a").forEach((_, _) -> {})),
                refusal("search its grid past its halo", searching(4)),
                refusal(
                        "search its grid past its halo",
                        forEach((_, frame) ->
                                frame.resource(Grid.class).cursor().nearest(0, 50, 20))),
                refusal(
                        "move or spawn an entity past its halo",
                        s -> s.system("a").update(Place.class, (p, _) -> new Place(0, p.y() + 4))),
                refusal(
                        "place an entity at NaN",
                        s -> s.system("a").update(Place.class, (_, _) -> new Place(0, Double.NaN))),
                refusal(
                        "select",
                        s -> s.system("a")
                                .run(frame -> frame.select(Query.all()).count())),
                refusal(
                        "search a grid",
                        s -> s.system("a")
                                .run(frame ->
                                        frame.resource(Grid.class).cursor().within(0, 0, 1))),
                refusal(
                        "spawn during a frame",
                        s -> s.onFrameStart(world -> world.spawn(new Brawl.Id(-1), new Place(0, 0)))),
                refusal(
                        "changes",
                        s -> s.system("a")
                                .where(Query.all().changed(Place.class))
                                .update(Place.class, (p, _) -> p)),
                refusal(
                        "whose order may matter",
                        s -> s.system("a").concurrent().reduces(own).forEach((_, _) -> {})),
                refusal("run of rows", s -> s.system("a").columns(Query.all(), (_, frame) -> frame.randomInt())),
                refusal("hooks", s -> s.world().hooks().onAdd(Place.class, (_, _) -> {})),
                refusal("edges", forEach((self, frame) -> frame.commands().unrelate(self, Relation.PARENT))),
                refusal(
                        "Friend.entity",
                        forEach((self, frame) -> frame.commands().set(self, new Friend(self)))),
                refusal(
                        "without a position",
                        forEach((self, frame) -> frame.commands().remove(self, Place.class))),
                refusal(
                        "run code on the whole world",
                        forEach((_, frame) -> frame.commands().run(_ -> {}))),
                refusal("send a function", forEach((_, frame) -> {
                    for (var near = frame.resource(Grid.class).cursor().within(0, 50, 1); near.next(); ) {
                        frame.commands().update(near.entity(), Place.class, place -> place);
                    }
                })),
                refusal(
                        "look up an entity that is gone, or past its halo",
                        forEach((self, frame) -> frame.emit(new Hit(self, self, 0)))
                                .andThen(s -> s.system("b")
                                        .concurrent()
                                        .readsEvents(Hit.class)
                                        .forEach((_, frame) ->
                                                frame.events(Hit.class).forEach(hit -> frame.isAlive(hit.target()))))),
                refusal(
                        "Total differ",
                        s -> s.system("a").run(frame -> frame.setResource(new Total(counter.incrementAndGet())))),
                refusal("the identity 60", s -> s.world().spawn(new Brawl.Id(60), new Place(0, 61))),
                refusal(
                        "second grid or lattice",
                        s -> Lattice.builder(s.world())
                                .axis(9)
                                .axis(99)
                                .cells(Total.class)
                                .build()));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("unshardable")
    void whatCannotBeShardedIsRefusedByName(String name, Consumer<Schedule> systems) {
        assertThatThrownBy(() -> Shards.of(new Line(100, systems)).steps(1).runLocally(2))
                .hasMessageContaining(name);
    }

    @Test
    void aNeighbourhoodPastTheHaloIsRefused() {
        ShardedModel pasture = new Pasture(100, true, false);
        ShardedModel narrow = new ShardedModel() {
            @Override
            public double halo() {
                return 1;
            }

            @Override
            public void install(Schedule schedule) {
                pasture.install(schedule);
            }

            @Override
            public void populate(World world, DoublePredicate isHere) {
                pasture.populate(world, isHere);
            }
        };
        assertThatThrownBy(() -> Shards.of(narrow).runLocally(2)).hasMessageContaining("past its halo, at or around");
    }

    @Test
    void aSearchAsFarAsTheHaloLiftsInEveryShard() {
        Set<String> plans = ConcurrentHashMap.newKeySet();
        Shards run = Shards.of(new Line(100, searching(2).andThen(s -> s.onFrameStart(_ -> plans.add(s.explain())))))
                .steps(3);
        long sharded = run.runLocally(2).checksum();
        assertThat(plans)
                .isNotEmpty()
                .allSatisfy(
                        plan -> assertThat(plan).containsAnyOf("lifted", "SIMD").doesNotContain("not lifted"));
        assertThat(sharded).isEqualTo(run.runWhole().checksum());
    }

    @Test
    void aRegionIsAtLeastTwiceAsWideAsTheHalo() {
        Shards run = Shards.of(new Line(100, searching(2))).steps(1);
        assertThat(run.runLocally(16).checksum()).isEqualTo(run.runWhole().checksum());
        assertThatThrownBy(() -> run.runLocally(17)).hasMessageContaining("fewer shards");
    }

    @Test
    void aShardHasMemoryOnlyForItsOwnCells() {
        long[] bytes = new long[2];
        for (int shards : List.of(1, 50)) {
            try (World world = World.create()) {
                var _ = Shard.of(world, new Lone(0, shards), 1, new long[0]);
                Grid grid = Grid.builder(world)
                        .axis(Brawl.X, 0, 2500)
                        .wrappedAxis(Brawl.Y, 0, 2500)
                        .cellSize(1)
                        .build();
                Schedule.builder(world).threads(1).build().keepCurrent(grid);
                assertThat(grid.cursor().within(1, 1, 1).next()).isFalse();
                bytes[shards == 1 ? 0 : 1] = world.stats().offHeapBytes();
            }
        }
        assertThat(bytes[1]).isLessThan(bytes[0] / 5);
    }

    @Test
    void bordersAreDrawnByLoad() {
        long[] load = new long[100];
        Arrays.fill(load, 0, 30, 5);
        try (World world = World.create()) {
            Shard shard = Shard.of(world, new Lone(0, 3), 2, load);
            new Line(0, _ -> {}).install(Schedule.builder(world).threads(1).build());
            assertThat(shard.borders()).containsExactly(0, 10, 20, 100);
        }
    }

    @Test
    void aSetResumesWithAnyNumberOfShards(@TempDir Path folder) throws IOException {
        for (ShardedModel model : List.of(new Brawl(200, true), new Pasture(100, true, false))) {
            Path own = folder.resolve(model.getClass().getSimpleName());
            Shards run = Shards.of(model).saveEvery(2);
            assertThat(run.steps(3).runLocally(2, own).firstStep()).isZero();
            assertThat(run.steps(5).runLocally(7, own).firstStep()).isEqualTo(2);
            assertThat(run.steps(6).runLocally(1, own).firstStep()).isEqualTo(4);
            ShardResult last = run.steps(9).runLocally(3, own);
            assertThat(last.firstStep()).isEqualTo(6);
            assertThat(last.checksum()).isEqualTo(run.steps(9).runWhole().checksum());
            try (Stream<Path> files = Files.list(own)) {
                assertThat(files).hasSize((1 + 1) + (3 + 1));
            }
        }
    }

    @Test
    void aSetThatWasNotFinishedIsPassedOver(@TempDir Path folder) throws IOException {
        Shards run = Shards.of(new Brawl(50, true)).steps(4).saveEvery(2);
        long checksum = run.runLocally(2, folder).checksum();
        Path manifest = folder.resolve("step-000000000004.set");
        Files.write(manifest, Arrays.copyOf(Files.readAllBytes(manifest), 30));
        ShardResult again = run.runLocally(2, folder);
        assertThat(again.firstStep()).isEqualTo(2);
        assertThat(again.checksum()).isEqualTo(checksum);

        assertThatThrownBy(() -> run.seed(1).runLocally(2, folder)).hasMessageContaining("another seed");
        assertThatThrownBy(() -> Shards.of(new Brawl(51, true)).runLocally(2, folder))
                .hasMessageContaining("another model");
        assertThatThrownBy(() -> run.steps(3).runLocally(2, folder)).hasMessageContaining("past step 3");
    }

    @Test
    void aLostPeerIsAnIOExceptionAndSoCanBeRetried() {
        assertThatThrownBy(() -> Shards.of(new Brawl(9, true)).job.run(new Lone(0, 2), null))
                .isInstanceOf(IOException.class)
                .hasMessage("gone");
    }
}
