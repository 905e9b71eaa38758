package dev.colonnade.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class GridTest {
    enum Team {
        RED,
        BLUE
    }

    record Spot(float x, float y) {}

    record Kit(float f, double d, int i, short s, char c, boolean b, Entity e, Team team, String name) {}

    record Prey(Grid grid) {}

    private static final FloatField X = Component.of(Spot.class).floatField("x");
    private static final FloatField Y = Component.of(Spot.class).floatField("y");
    private static final Component<Kit> KIT = Component.of(Kit.class);

    private final World world = World.builder().memoryBudget(16 << 20).build();

    @AfterEach
    void close() {
        world.close();
    }

    @Test
    void theOffsetPointsFromTheCentreToTheNearestImage() {
        world.spawn(new Spot(9.5f, 2));
        var near = filled(torus()).cursor().within(0.5, 1.5, 2);
        assertThat(near.next()).isTrue();
        assertThat(List.of(near.dx(), near.dy(), near.dz(), near.distanceSquared()))
                .containsExactly(-1.0, 0.5, 0.0, 1.25);
        assertThat(near.get(X)).isEqualTo(9.5f);
        assertThat(near.next()).isFalse();
    }

    @Test
    void neighboursComeByCellAndThenInTheUsualOrder() {
        var high = world.spawn(new Spot(1, 3));
        var first = world.spawn(new Spot(2.9f, 1));
        var second = world.spawn(new Spot(2.1f, 1));
        var left = world.spawn(new Spot(1, 1));
        assertThat(found(filled(torus()).cursor().inBox(2, 2, 1.5, 1.5))).containsExactly(left, first, second, high);
    }

    @Test
    void carriedFieldsAreCopiesFromTheRebuildAndEntitiesWithoutThemAreLeftOut() {
        var other = world.spawn(new Spot(1, 1));
        var entity = world.spawn(new Spot(1, 1), new Kit(1, 2, 3, (short) 4, 'c', true, other, Team.BLUE, ""));
        var grid = filled(torus().carry(
                        KIT.booleanField("b"),
                        KIT.doubleField("d"),
                        KIT.shortField("s"),
                        KIT.floatField("f"),
                        KIT.charField("c"),
                        KIT.intField("i"),
                        KIT.enumField("team", Team.class),
                        KIT.entityField("e")));
        var before = world.get(entity, Kit.class);
        world.despawn(entity);
        world.spawn(new Spot(1, 1));

        var near = grid.cursor().within(1, 1, 0);
        assertThat(near.next()).isTrue();
        assertThat(near.entity()).isEqualTo(entity);
        assertThat(new Kit(
                        near.get(KIT.floatField("f")),
                        near.get(KIT.doubleField("d")),
                        near.get(KIT.intField("i")),
                        near.get(KIT.shortField("s")),
                        near.get(KIT.charField("c")),
                        near.get(KIT.booleanField("b")),
                        near.get(KIT.entityField("e")),
                        near.get(KIT.enumField("team", Team.class)),
                        ""))
                .isEqualTo(before);
        assertThat(grid.size()).isEqualTo(1);
    }

    @Test
    void eachOfManyEntriesKeepsItsOwnHandle() {
        world.spawn(Team.BLUE);
        world.spawnMany(20_000, Spot.class, i -> new Spot(i / 2000f, i % 10));
        var grid = filled(torus());
        int matching = 0;
        for (var near = grid.cursor().within(0, 0, 20); near.next(); ) {
            matching += world.get(near.entity(), X) == near.get(X) ? 1 : 0;
        }
        assertThat(matching).isEqualTo(20_000);
    }

    @Test
    void aGridSurvivesShrinkAndClearGivesItsMemoryBack() {
        world.spawnMany(100_000, Spot.class, i -> new Spot(i % 10, i % 7));
        var grid = filled(torus());
        var before = found(grid.cursor().within(3, 3, 1));
        world.clear();
        world.shrink();
        long withGrid = world.stats().offHeapBytes();
        assertThat(found(grid.cursor().within(3, 3, 1))).isNotEmpty().isEqualTo(before);

        grid.clear();
        world.shrink();
        assertThat(world.stats().offHeapBytes()).isLessThan(withGrid - 1_600_000);
        assertThat(grid.cursor().within(3, 3, 1).next()).isFalse();
    }

    @Test
    void aRebuildOverTheBudgetKeepsTheOldContents() {
        var entity = world.spawn(new Spot(1, 1));
        var grid = filled(torus());
        world.spawnMany(500_000, Spot.class, _ -> new Spot(1, 1));
        refused(() -> grid.rebuild(world.select(Query.all())), CoreError.OUT_OF_MEMORY, "budget");
        assertThat(found(grid.cursor().within(1, 1, 1))).containsExactly(entity);
    }

    @Test
    void gridsAreTransientResourcesAndFurtherOnesNeedAClassOfTheirOwn() {
        var grid = torus().build();
        refused(() -> torus().build(), CoreError.ALREADY_DEFINED, "holder");
        var prey = torus().build(Prey.class, Prey::new);
        assertThat(world.resources().get(Grid.class)).isSameAs(grid);
        assertThat(world.resources().get(Prey.class)).isSameAs(prey);
        assertThat(world.descriptors())
                .filteredOn(Resource.class::isInstance)
                .hasSize(2)
                .allMatch(each -> ((Resource<?>) each).isTransient());
    }

    @Test
    void aMisusedCursorSaysWhatIsWrong() {
        world.spawn(new Spot(1, 1));
        var grid = filled(torus());
        var near = grid.cursor().within(1, 1, 1);
        refused(near::entity, CoreError.EXPIRED, "next()");
        refused(() -> near.within(1, 1, 1, 1), CoreError.INVALID_ARGUMENT, "3 dimensions");
        refused(() -> near.inBox(1, 1, 1, Double.NaN), CoreError.INVALID_ARGUMENT, "NaN");
        assertThat(near.next()).isTrue();
        refused(() -> near.get(KIT.intField("i")), CoreError.UNDECLARED_ACCESS, "Kit.i");
        grid.rebuild(world.select(Query.all()));
        refused(near::next, CoreError.EXPIRED, "rebuilt");
        world.close();
        refused(() -> near.within(1, 1, 1), CoreError.CLOSED, "closed");
    }

    @Test
    void badSettingsAreRefusedByName() {
        refused(() -> Grid.builder(world).axis(X, 1, 1), CoreError.INVALID_ARGUMENT, "Spot.x");
        refused(() -> Grid.builder(world).axis(KIT.intField("i"), 0, 1), CoreError.INVALID_ARGUMENT, "Kit.i");
        refused(() -> Grid.builder(world).axis(X, 0, 1).cellSize(1).build(), CoreError.INVALID_ARGUMENT, "1 axes");
        refused(() -> torus().cellSize(1e-9).build(), CoreError.LIMIT_EXCEEDED, "larger");
        refused(() -> torus().carry(KIT.referenceField("name", String.class)).build(), CoreError.NO_COLUMN, "Kit.name");
        try (var other = World.create()) {
            refused(
                    () -> torus().build().rebuild(other.select(Query.all())),
                    CoreError.INVALID_ARGUMENT,
                    "another world");
        }
    }

    private Grid.Builder torus() {
        return Grid.builder(world).wrappedAxis(X, 0, 10).wrappedAxis(Y, 0, 10).cellSize(1);
    }

    private Grid filled(Grid.Builder builder) {
        var grid = builder.build();
        grid.rebuild(world.select(Query.all()));
        return grid;
    }

    private static List<Entity> found(Neighbours near) {
        var entities = new ArrayList<Entity>();
        while (near.next()) {
            entities.add(near.entity());
        }
        return entities;
    }

    private static void refused(Runnable action, CoreError code, String words) {
        assertThatThrownBy(action::run).hasMessageContainingAll("[" + code + "]", words);
    }
}
