package dev.colonnade.core;

import static dev.colonnade.core.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A search gives the whole, current answer or throws. */
class GridValidityTest {
    record Spot(float x, float y) {}

    private static final FloatField X = Component.of(Spot.class).floatField("x");
    private static final FloatField Y = Component.of(Spot.class).floatField("y");

    private final World world = World.create();
    private final Selection all = world.select(Query.all());
    private final Grid grid =
            Grid.builder(world).axis(X, 0, 10).axis(Y, 0, 10).cellSize(5).build();

    @AfterEach
    void close() {
        world.close();
    }

    @Test
    void nestedAndAbandonedSearchesFindWhatSeparateCursorsDo() {
        fill(150);
        for (int seed = 0; seed < 10; seed++) {
            List<Object> shared = new ArrayList<>();
            List<Object> separate = new ArrayList<>();
            search(grid::cursor, 12, new SplittableRandom(seed), shared);
            search(grid::newCursor, 12, new SplittableRandom(seed), separate);
            assertThat(shared).isNotEmpty().isEqualTo(separate);
        }
    }

    @Test
    void searchThatAnInnerOneEndedOnTheSameCursorThrows() {
        fill(3);
        Neighbours near = grid.cursor().within(5, 5, 20);
        near.next();
        assertThat(found(near.within(5, 5, 20))).hasSize(3);
        assertRefused(CoreError.EXPIRED, near::next, "same cursor");
    }

    @Test
    void outerSearchStillExpiresAfterAnInnerOneOnTheRebuiltGrid() {
        fill(3);
        Neighbours outer = grid.cursor().within(5, 5, 20);
        grid.rebuild(all);
        assertThat(everything()).hasSize(3);
        assertRefused(CoreError.EXPIRED, outer::next, "rebuilt");
        assertRefused(CoreError.EXPIRED, outer::next, "rebuilt");
    }

    @Test
    void gridThatWasNeverBuiltRefusesSearchesUnlessItWasCleared() {
        assertRefused(CoreError.EXPIRED, this::everything, "never", "rebuild");
        grid.clear();
        assertThat(everything()).isEmpty();
    }

    @Test
    void restoreAndRewindEndSearchesUntilTheNextRebuild() {
        fill(2);
        Snapshot snapshot = Snapshot.of(world);
        Checkpoint checkpoint = Checkpoint.of(world);
        for (Runnable goBack : List.<Runnable>of(checkpoint::rewind, () -> snapshot.restore(world))) {
            fill(3);
            Neighbours underWay = grid.cursor().within(5, 5, 20);
            goBack.run();

            assertRefused(CoreError.EXPIRED, underWay::next, "restored or rewound");
            assertRefused(CoreError.EXPIRED, this::everything, "restored or rewound");
            assertThat(grid.size()).isZero();
            grid.rebuild(all);
            assertThat(everything()).containsExactlyInAnyOrderElementsOf(all.entities());
        }
    }

    @Test
    void cellKeepsTheOrderOfTheSelection() {
        world.spawnMany(5000, Spot.class, i -> new Spot(i * 37 % 5000 / 2000f, 1));
        for (Selection ordered : List.of(all.sortedBy(X), all.sortedByDescending(X), all.shuffled(3), all)) {
            grid.rebuild(ordered);
            assertThat(everything()).isEqualTo(ordered.entities());
        }
    }

    private static void search(Supplier<Neighbours> cursors, int depth, SplittableRandom random, List<Object> log) {
        Neighbours near = cursors.get().within(random.nextDouble(10), random.nextDouble(10), 6);
        for (int nested = 0; near.next() && random.nextInt(100) > 0; ) {
            if (depth > 0 && (nested == 0 || depth < 3) && nested < 3 && random.nextInt(8) == 0) {
                nested++;
                search(cursors, depth - 1, random, log);
            }
            log.add(List.of(near.dx(), near.entity(), near.get(Y)));
        }
    }

    private void fill(int count) {
        SplittableRandom random = new SplittableRandom(1);
        world.spawnMany(count, Spot.class, _ -> new Spot(random.nextFloat(10), random.nextFloat(10)));
        grid.rebuild(all);
    }

    private List<Entity> everything() {
        return found(grid.cursor().within(5, 5, 20));
    }

    private static List<Entity> found(Neighbours near) {
        List<Entity> entities = new ArrayList<>();
        while (near.next()) {
            entities.add(near.entity());
        }
        return entities;
    }
}
