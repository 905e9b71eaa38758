package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.core.Component;
import dev.colonnade.core.DoubleField;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Grid;
import dev.colonnade.core.Lattice;
import dev.colonnade.core.Link;
import dev.colonnade.core.Query;
import dev.colonnade.core.Relation;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IdentityTest {
    record Id(long value) {}

    record Place(double x, double y) {}

    record Square(int x, int y) {}

    record Luck(double value) {}

    record Friend(Entity entity, String name) {}

    record Call(long from) {}

    record Total(double value) {}

    private static final Component<Id> ID = Component.of(Id.class).asIdentity();
    private static final DoubleField X = Component.of(Place.class).doubleField("x");
    private static final DoubleField Y = Component.of(Place.class).doubleField("y");
    private static final DoubleField LUCK = Component.of(Luck.class).doubleField("value");
    private static final Reduction.OfDouble<Total> TOTAL = Reduction.OfDouble.sum(Total.class, Total::new);

    /** Spawns the same entities, in an order that depends on a seed. Their identities differ only in the high half. */
    private static World world(int entities, long order) {
        World world = World.create();
        world.define(ID);
        List<Long> numbers =
                new ArrayList<>(LongStream.range(0, entities).boxed().toList());
        Collections.shuffle(numbers, new Random(order));
        for (long n : numbers) {
            world.spawn(new Id((n - entities / 2) << 32), new Place(1, 1 + n % 7 / 8.0), new Square(1, 1), new Luck(0));
        }
        return world;
    }

    private static List<Long> identities(World world, List<Entity> entities) {
        return entities.stream().map(each -> world.get(each, Id.class).value()).toList();
    }

    private static Entity withId(World world, long id) {
        return world.select(Query.all()).entities().stream()
                .filter(each -> world.get(each, Id.class).value() == id)
                .findFirst()
                .orElseThrow();
    }

    private static long hashAfter(long order, Consumer<Schedule> systems) {
        try (World world = world(100, order)) {
            Schedule schedule = Schedule.of(world);
            systems.accept(schedule);
            schedule.step(2);
            return Snapshot.hashByIdentity(world);
        }
    }

    @Test
    void aCopyNeverSharesItsOriginalsIdentity() {
        try (var world = World.create()) {
            world.define(Component.of(Id.class).asIdentity());
            var parent = world.spawn(new Id(1));
            assertThatThrownBy(() -> world.copy(parent)).hasMessageContaining("as an override");
            assertThat(world.get(world.copy(parent, new Id(2)), Id.class)).isEqualTo(new Id(2));
            world.hierarchy().attach(world.spawn(new Id(3)), parent);
            assertThatThrownBy(() -> world.copy(parent, new Id(4))).hasMessageContaining("descendant");
            assertThat(world.stats().entities()).isEqualTo(3);
        }
    }

    @Test
    void randomNumbersGoByIdentityInKernelsAndInLambdas() {
        long lifted = hashAfter(1, schedule -> {
            schedule.system("draw").update(Luck.class, (_, tick) -> new Luck(tick.randomDouble()));
            schedule.step(1);
            assertThat(schedule.explain()).doesNotContain("not lifted");
            List<Double> drawn = new ArrayList<>();
            schedule.world().select(Query.all()).forEach(Luck.class, (_, luck) -> drawn.add(luck.value()));
            assertThat(drawn).doesNotHaveDuplicates();
        });
        long called = hashAfter(2, schedule -> {
            schedule.system("draw")
                    .shuffled()
                    .forEach((entity, frame) -> frame.set(entity, new Luck(frame.randomDouble())));
            schedule.step(1);
        });
        assertThat(lifted).isEqualTo(called);
    }

    @Test
    void numbersDrawnForAnotherEntityGoByItsIdentity() {
        Consumer<Schedule> systems = schedule -> {
            Entity other = withId(schedule.world(), 0);
            schedule.system("draw").concurrent().forEach((entity, frame) -> {
                if (frame.randomFloat(other, 3) < frame.randomFloat(entity, 3)) {
                    frame.commands().despawn(entity);
                }
            });
        };
        assertThat(hashAfter(1, systems)).isEqualTo(hashAfter(2, systems));
    }

    @ParameterizedTest
    @ValueSource(ints = {20, 48, 49, 20_000})
    void neighboursInOneCellComeInOrderOfIdentity(int entities) {
        try (World world = world(entities, 1)) {
            Grid grid =
                    Grid.builder(world).axis(X, 0, 9).axis(Y, 0, 9).cellSize(3).build();
            grid.rebuild(world.select(Query.all()));
            List<Entity> found = new ArrayList<>();
            for (var near = grid.cursor().within(1, 1, 2); near.next(); ) {
                found.add(near.entity());
            }
            assertThat(identities(world, found)).hasSize(entities).isSorted();

            Component<Square> square = Component.of(Square.class);
            Lattice lattice = Lattice.builder(world)
                    .axis(3)
                    .axis(3)
                    .agents(square.intField("x"), square.intField("y"))
                    .build();
            assertThat(lattice.at(1, 1).agents()).isEqualTo(found);
            world.set(found.getFirst(), new Id(Long.MAX_VALUE));
            assertThat(lattice.at(1, 1).agents().getLast()).isEqualTo(found.getFirst());
        }
    }

    @Test
    void eventsAndCommandsComeInOrderOfTheirIssuers() {
        try (World world = world(9000, 1);
                Schedule schedule = Schedule.builder(world).threads(2).build()) {
            Entity target = world.spawn(new Luck(0));
            List<Long> events = new ArrayList<>();
            List<Long> commands = new ArrayList<>();
            schedule.system("call").concurrent().emits(Call.class).forEach(Id.class, (_, id, frame) -> {
                frame.emit(new Call(id.value()));
                frame.commands().set(target, new Luck(id.value()));
                frame.commands().run(played -> commands.add((long) played.get(target, LUCK)));
            });
            schedule.system("hear")
                    .readsEvents(Call.class)
                    .run(frame -> frame.events(Call.class).forEach(call -> events.add(call.from())));
            schedule.step(1);
            assertThat(events).hasSize(9000).isSorted().isEqualTo(commands);
        }
    }

    @Test
    void offspringGetDistinctIdentitiesThatDependOnNoHandle() {
        Consumer<Schedule> systems = schedule -> {
            schedule.system("breed").concurrent().forEach(Place.class, (self, place, frame) -> {
                frame.commands().spawnLater(place);
                frame.commands().copyLater(_ -> {}, self);
            });
            schedule.step(1);
            World world = schedule.world();
            assertThat(identities(world, world.select(Query.all()).entities()))
                    .hasSize(300)
                    .doesNotHaveDuplicates();
        };
        assertThat(hashAfter(1, systems)).isEqualTo(hashAfter(2, systems));
    }

    @Test
    void aSpawnKeepsTheIdentityThatItIsGiven() {
        try (World world = world(0, 1)) {
            Schedule schedule = Schedule.of(world);
            schedule.system("spawn").run(frame -> frame.commands().spawnLater(new Luck(0), new Id(7)));
            schedule.step(1);
            assertThat(identities(world, world.select(Query.all()).entities())).containsExactly(7L);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {-1074, -1030, -60, 0, 950})
    void sumsAreRoundedOnce(int scale) {
        Random random = new Random(scale);
        try (World world = world(0, 1)) {
            BigDecimal exact = BigDecimal.ZERO;
            for (int i = 0; i < 5000; i++) {
                double value = Math.scalb(random.nextGaussian(), scale + random.nextInt(60));
                world.spawn(new Luck(value));
                exact = exact.add(new BigDecimal(value));
            }
            Schedule schedule = Schedule.of(world);
            schedule.system("add")
                    .concurrent()
                    .reduces(TOTAL)
                    .forEach(Luck.class, (_, luck, frame) -> frame.reduce(TOTAL, luck.value()));
            schedule.step(1);
            assertThat(world.resources().get(Total.class).value()).isEqualTo(exact.doubleValue());
            assertThat(world.select(Query.all()).sum(LUCK)).isEqualTo(exact.doubleValue());
            world.spawn(new Luck(Double.NEGATIVE_INFINITY));
            assertThat(world.select(Query.all()).sum(LUCK)).isEqualTo(Double.NEGATIVE_INFINITY);
            world.spawn(new Luck(Double.POSITIVE_INFINITY));
            assertThat(world.select(Query.all()).sum(LUCK)).isNaN();
        }
    }

    @Test
    void theHashSeesEveryChangeAndNoOrder() {
        List<Consumer<World>> changes = List.of(
                _ -> {},
                world -> world.reseed(1),
                world -> world.resources().set(new Total(1)),
                world -> world.spawn(new Id(1)),
                world -> world.set(withId(world, 0), new Luck(1)),
                world -> world.set(withId(world, 1L << 32), new Luck(1)),
                world -> world.set(withId(world, 0), new Friend(withId(world, 0), "Ann")),
                world -> world.set(withId(world, 0), new Friend(withId(world, 0), "Bob")),
                world -> world.set(withId(world, 0), new Friend(withId(world, 1L << 32), "Ann")),
                world -> world.edges(Relation.PARENT).relate(withId(world, 0), withId(world, 1L << 32)),
                world -> world.links(Link.of("knows").undirected()).add(withId(world, 0), withId(world, 1L << 32)));
        List<Long> hashes = new ArrayList<>();
        for (Consumer<World> change : changes) {
            hashes.add(hashAfter(1, schedule -> change.accept(schedule.world())));
            assertThat(hashAfter(2, schedule -> change.accept(schedule.world())))
                    .isEqualTo(hashes.getLast());
        }
        assertThat(hashes).doesNotHaveDuplicates();
    }

    @Test
    void anIdentityThatCouldNotWorkIsRefused() {
        assertThatThrownBy(Component.of(Luck.class)::asIdentity).hasMessageContaining("one long");
        try (World world = World.create()) {
            assertThatThrownBy(() -> Snapshot.hashByIdentity(world)).hasMessageContaining("no identity");
            assertThatThrownBy(() -> world.define(ID.sparse())).hasMessageContaining("sparse");
            Schedule schedule = Schedule.of(world);
            schedule.system("early").run(_ -> {});
            schedule.step(1);
            assertThatThrownBy(() -> world.define(ID)).hasMessageContaining("has systems");
        }
        try (World world = world(1, 1)) {
            assertThatThrownBy(() -> world.define(Component.of(Call.class).asIdentity()))
                    .hasMessageContaining("Id is");
            Schedule schedule = Schedule.of(world);
            schedule.system("rename").update(Id.class, (id, _) -> new Id(id.value() + 1));
            assertThatThrownBy(() -> schedule.step(1)).hasMessageContaining("writes the identity");
        }
    }
}
