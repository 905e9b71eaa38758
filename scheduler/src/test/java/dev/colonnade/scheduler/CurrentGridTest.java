package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.colonnade.core.Component;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.FloatField;
import dev.colonnade.core.Grid;
import dev.colonnade.core.IntField;
import dev.colonnade.core.Neighbours;
import dev.colonnade.core.Query;
import dev.colonnade.core.Subscription;
import dev.colonnade.core.World;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CurrentGridTest extends Scene {
    record Place(float x, float y, int turn) {}

    record Crowd(int size) {}

    private static final Component<Place> PLACE = Component.of(Place.class);
    private static final FloatField X = PLACE.floatField("x");
    private static final FloatField Y = PLACE.floatField("y");
    private static final IntField TURN = PLACE.intField("turn");

    private final Grid grid = gridOf(world);

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void onlyTheFirstWolfEatsTheSheep(boolean kept) {
        Entity sheep = world.spawn(new Place(1, 1, 0));
        for (int i = 0; i < 3; i++) {
            world.spawn(new Crowd(0));
        }
        keepOrRebuild(kept);
        List<Entity> meals = new ArrayList<>();
        schedule.system("hunt").shuffled().forEach(Crowd.class, (_, _, frame) -> {
            for (Entity prey : found(grid.cursor().within(1, 1, 1))) {
                frame.commands().despawn(prey);
                meals.add(prey);
            }
        });
        schedule.system("graze").shuffled().forEach(Place.class, (self, _, _) -> meals.add(self));
        schedule.step(1);
        assertThat(meals).containsExactly(sheep);
        assertThat(world.isAlive(sheep)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void laterAgentsSeeWhereEarlierOnesWentAndWhatTheyCarry(boolean kept) {
        world.spawnMany(5, Place.class, i -> new Place(10 * i, 0, 0));
        keepOrRebuild(kept);
        schedule.system("queue").shuffled().forEach(Place.class, (self, _, frame) -> {
            int last = 0;
            for (var near = grid.cursor().within(80, 80, 1); near.next(); ) {
                last = Math.max(last, near.get(TURN));
            }
            frame.set(self, new Place(80, 80, last + 1));
        });
        schedule.step(1);
        assertThat(world.select(ALL).entities())
                .extracting(entity -> world.get(entity, Place.class).turn())
                .containsExactlyInAnyOrder(1, 2, 3, 4, 5);
    }

    @Test
    void aGridThatIsRebuiltByHandExpiresWhenASystemThatMovedItsEntitiesFails() {
        world.spawn(new Place(1, 1, 0));
        grid.rebuild(world.select(ALL));
        schedule.system("leap").shuffled().forEach(Place.class, (self, _, frame) -> {
            frame.set(self, new Place(50, 50, 0));
            failIf(true);
        });
        failedFrame();
        assertThat(refused(CoreError.EXPIRED, () -> grid.cursor().within(50, 50, 1)))
                .hasMessageContaining("failed");
    }

    @Test
    void aWorkerSystemSeesTheMovesOfTheSystemBeforeIt() {
        world.spawn(new Place(1, 1, 0));
        Entity watcher = world.spawn(new Crowd(0));
        schedule.system("move").update(Place.class, (p, _) -> new Place(p.x() + 10, p.y(), 0));
        schedule.step(1);
        schedule.system("count")
                .readsResource(Grid.class)
                .update(
                        Crowd.class,
                        (_, _) -> new Crowd(grid.cursor().within(21, 1, 1).next() ? 1 : 0));
        schedule.keepCurrent(grid);
        schedule.step(1);
        assertThat(world.get(watcher, Crowd.class)).isEqualTo(new Crowd(1));
    }

    @Test
    void aWorkerSystemMustDeclareAKeptGrid() {
        world.spawn(new Crowd(0));
        schedule.keepCurrent(grid);
        schedule.system("count").update(Crowd.class, (_, _) -> new Crowd(grid.size()));
        assertThat(failedFrame()).hasMessageContaining(".readsResource(Grid.class)");
    }

    @Test
    void keepingIsRefusedWhereItCouldNotHold() {
        refused(CoreError.INVALID_ARGUMENT, () -> schedule.keepCurrent(grid, ALL.changed(Place.class)));
        refused(CoreError.INVALID_ARGUMENT, () -> schedule.keepCurrent(grid, ALL.parentHas(Place.class)));
        try (var other = World.create()) {
            refused(CoreError.INVALID_ARGUMENT, () -> schedule.keepCurrent(gridOf(other)));
        }
        schedule.keepCurrent(grid);
        refused(CoreError.INVALID_ARGUMENT, () -> grid.rebuild(world.select(ALL)));
        refused(CoreError.INVALID_ARGUMENT, () -> grid.cursor().nearest(1, 1, -1));
    }

    @Test
    void endingTheKeepingEmptiesTheGridAndGivesAllMemoryBack() {
        Entity entity = world.spawn(new Place(1, 1, 0));
        world.shrink();
        long before = world.stats().offHeapBytes();
        var keeping = schedule.keepCurrent(grid);
        assertThat(grid.size()).isOne();
        world.set(entity, new Place(70, 70, 0));
        keeping.unsubscribe();
        world.shrink();
        assertThat(grid.size()).isZero();
        assertThat(world.stats().offHeapBytes()).isEqualTo(before);
    }

    @Test
    void aRebuildThatWorkersShareGivesTheSameOrder() {
        assertThat(orderOfACrowd(4)).hasSize(40_000).isEqualTo(orderOfACrowd(1));
    }

    private static List<Entity> orderOfACrowd(int threads) {
        try (var world = World.create();
                var schedule = Schedule.builder(world).threads(threads).build()) {
            var random = new SplittableRandom(1);
            world.spawnMany(40_000, Place.class, i -> new Place(random.nextFloat(99), i % 3 * random.nextFloat(), i));
            Grid grid = gridOf(world);
            schedule.keepCurrent(grid);
            List<Entity> order = new ArrayList<>();
            schedule.system("list").run(_ -> order.addAll(found(grid.cursor().within(50, 50, 100))));
            schedule.step(1);
            return order;
        }
    }

    private void keepOrRebuild(boolean kept) {
        if (kept) {
            schedule.keepCurrent(grid);
        } else {
            schedule.system("index").run(frame -> grid.rebuild(frame.select(Query.all())));
        }
    }

    private static Grid gridOf(World world) {
        return Grid.builder(world)
                .axis(X, 0, 100)
                .axis(Y, 0, 100)
                .cellSize(1)
                .carry(TURN)
                .build();
    }

    private static List<Entity> found(Neighbours near) {
        List<Entity> entities = new ArrayList<>();
        while (near.next()) {
            entities.add(near.entity());
        }
        return entities;
    }

    @Test
    void theTypesOfAKeptGridStayDefined() {
        Subscription kept = schedule.keepCurrent(grid, ALL.without(Mark.class));
        assertThatThrownBy(() -> world.undefine(Place.class)).hasMessageContaining("keeps a grid current");
        assertThatThrownBy(() -> world.undefine(Mark.class)).hasMessageContaining("keeps a grid current");
        kept.unsubscribe();
        world.undefine(Place.class, Mark.class);
        assertThat(world.component("Place")).isEmpty();
    }

    @Test
    void aGridThatIsRebuiltByHandIgnoresTheTypeThatReplacesItsOwn() {
        Entity entity = world.spawn(new Place(1, 1, 0));
        grid.rebuild(world.select(ALL));
        world.remove(entity, Place.class);
        world.undefine(Place.class);
        world.set(entity, new Count(0));
        schedule.system("count").shuffled().forEach(Count.class, (self, _, frame) -> frame.set(self, new Count(1)));
        schedule.step(1);
        assertThat(found(grid.cursor().within(1, 1, 0.5))).containsExactly(entity);
    }
}
