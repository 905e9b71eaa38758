package dev.colonnade.core;

import static dev.colonnade.core.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class GridSearchesTest {
    record Spot(double x, double y, double z, boolean odd) {}

    private static final Component<Spot> SPOT = Component.of(Spot.class);
    private static final DoubleField X = SPOT.doubleField("x");
    private static final DoubleField Y = SPOT.doubleField("y");
    private static final DoubleField Z = SPOT.doubleField("z");

    @AutoClose
    private final World world = World.create();

    @Test
    void neighboursComeByCellInAFineGridAwayFromTheOrigin() {
        // Neighbours along x share a cell in pairs, and are spawned from the last cell to the first.
        List<Spot> spots = new ArrayList<>();
        for (int y = 0; y < 3; y++) {
            for (int x = 0; x < 5; x++) {
                spots.add(new Spot(-48.75 + 2 * x, 121 + 2 * y, 0, false));
                spots.add(new Spot(-49.25 + 2 * x, 121 + 2 * y, 0, true));
            }
        }
        for (int pair = spots.size() - 2; pair >= 0; pair -= 2) {
            spots.subList(pair, pair + 2).forEach(world::spawn);
        }
        BooleanField odd = SPOT.booleanField("odd");
        Grid grid =
                filled(Grid.builder(world).axis(X, -100, 300).axis(Y, 100, 500).carry(odd));

        List<Spot> found = new ArrayList<>();
        for (Neighbours near = grid.cursor().inBox(-45, 123, 5, 3); near.next(); ) {
            found.add(new Spot(near.get(X), near.get(Y), 0, near.get(odd)));
        }
        assertThat(found).isEqualTo(spots);
    }

    @Test
    void offsetsInThreeDimensionsCrossTheSeamAndComeFromOutsideTheBounds() {
        world.spawn(new Spot(29, 11, 33, false));
        world.spawn(new Spot(29, 11, 15, false));
        Neighbours near = solid().cursor().within(11, 14, 19, 6);

        assertThat(near.next()).isTrue();
        assertThat(List.of(near.dx(), near.dy(), near.dz(), near.distanceSquared()))
                .containsExactly(-2.0, -3.0, -4.0, 29.0);
        assertThat(near.next()).isFalse();
        assertThat(near.inBox(-29, 11, 53, 2, 0, 0).next()).isTrue();
        assertThat(near.inBox(-29, 11, 53, 1.5, 0, 0).next()).isFalse();
    }

    @Test
    void negativeReachIsRefusedInEveryKindOfSearch() {
        Neighbours solid = solid().cursor();
        assertRefused(CoreError.INVALID_ARGUMENT, () -> solid.inBox(1, 1, 1, 1, 1, -1), "-1");
        assertRefused(CoreError.INVALID_ARGUMENT, () -> solid.within(1, 1, 1, -1), "-1");
        assertRefused(CoreError.INVALID_ARGUMENT, () -> solid.within(1, 1, 1), "2 dimensions");
    }

    @Test
    void gridHasTwoOrThreeAxesAndAPositiveCellSize() {
        Grid.Builder builder = Grid.builder(world).axis(X, 0, 1).axis(Y, 0, 1);
        assertRefused(CoreError.INVALID_ARGUMENT, () -> builder.cellSize(0), "positive");
        assertRefused(CoreError.INVALID_ARGUMENT, builder::build, "no cell size");
        assertRefused(
                CoreError.INVALID_ARGUMENT, builder.axis(Z, 0, 1).axis(X, 0, 1).cellSize(1)::build, "4 axes");
    }

    private Grid solid() {
        return filled(Grid.builder(world).wrappedAxis(X, 10, 30).axis(Y, 10, 30).wrappedAxis(Z, 20, 40));
    }

    private Grid filled(Grid.Builder builder) {
        Grid grid = builder.cellSize(2).build();
        grid.rebuild(world.select(Query.all()));
        return grid;
    }
}
