package dev.colonnade.core;

import static dev.colonnade.core.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.ModelTypes.Body;
import dev.colonnade.core.ModelTypes.Charge;
import dev.colonnade.core.ModelTypes.Health;
import dev.colonnade.core.ModelTypes.Name;
import dev.colonnade.core.ModelTypes.Point;
import dev.colonnade.core.ModelTypes.Stunned;
import dev.colonnade.core.ModelTypes.Tag;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class QueriesTest extends WorldFixture {
    private static final IntField X = Component.of(Point.class).intField("x");
    private static final IntField POINTS = Component.of(Health.class).intField("points");

    @Test
    void queryIsAnImmutableValue() {
        Query points = Query.all().with(Point.class);

        assertThat(points.without(Tag.class)).isNotEqualTo(points);
        assertThat(points)
                .isEqualTo(Query.all().with(Point.class))
                .hasSameHashCodeAs(Query.all().with(Point.class));
    }

    @Test
    void selectionSeesLaterArchetypesInOrderOfCreation() {
        Selection points = with(Point.class);
        assertThat(points.count()).isZero();
        Entity first = world.spawn(new Point(0, 0), new Tag());
        Entity second = world.spawn(new Point(0, 0));
        Entity third = world.spawn(new Tag(), new Point(0, 0));

        assertThat(points.entities()).containsExactly(first, third, second);
    }

    @Test
    void forEachPassesUpToThreeTypesOfTheEntitiesThatHaveThem() {
        Entity body = world.spawn(Picker.body(1));
        world.spawn(new Point(0, 0));
        List<List<Object>> visits = new ArrayList<>();
        with().forEach(Name.class, Point.class, (entity, a, b) -> visits.add(List.of(entity, a, b)));
        with().forEach(Charge.class, Entity.class, Point.class, (_, a, b, c) -> visits.add(List.of(a, b, c)));

        assertThat(visits)
                .containsExactly(
                        List.of(body, new Name("body 1"), new Point(1, -1)),
                        List.of(new Charge(1, null), body, new Point(1, -1)));
    }

    @Test
    void optionalTermReadsAColumnWhereItExists() {
        world.spawn(new Point(1, 0));
        world.spawn(new Point(2, 0), new Health(30));
        Selection selection = world.select(Query.all().read(Point.class).optional(Health.class));
        List<Integer> sums = new ArrayList<>();
        selection.columns(rows -> sums.add(rows.read(X).get(0)
                + (rows.has(Health.class) ? rows.read(POINTS).get(0) : 0)));

        assertThat(sums).containsExactly(1, 32);
        assertRefused(CoreError.MISSING_COMPONENT, () -> selection.columns(rows -> rows.read(POINTS)), "rows.has");
    }

    @Test
    void rowFilterHandsColumnsOnlyRunsOfMatchingRows() {
        List<Entity> all = spawnPoints(4100);
        IntStream.of(0, 63, 64, 65, 4095, 4096).forEach(i -> world.set(all.get(i), new Stunned()));
        List<List<Integer>> runs = new ArrayList<>();
        world.select(Query.all().read(Point.class).with(Stunned.class)).columns(rows -> {
            assertThat(rows.read(X).segment().byteSize()).isEqualTo(4L * rows.size());
            runs.add(IntStream.range(0, rows.size()).mapToObj(rows.read(X)::get).toList());
        });

        assertThat(runs).containsExactly(List.of(0), List.of(63, 64, 65), List.of(4095), List.of(4096));
    }

    @Test
    void columnsNeedTheirTermAndAnArchetype() {
        world.spawn(Picker.body(1));
        Selection reading = world.select(Query.all().read(Body.class));
        LongField amount = Component.of(Charge.class).longField("amount");

        assertRefused(
                CoreError.UNDECLARED_ACCESS,
                () -> with(Point.class).columns(rows -> rows.read(X)),
                ".read(Point.class)");
        assertRefused(CoreError.UNDECLARED_ACCESS, () -> reading.columns(rows -> rows.write(X)), ".write(Point.class)");
        assertRefused(CoreError.NO_COLUMN, () -> reading.columns(rows -> rows.read(amount)), "Charge is sparse");
    }

    @Test
    void changeFiltersNeedASystem() {
        assertRefused(
                CoreError.UNDECLARED_ACCESS,
                () -> world.select(Query.all().changed(Point.class)).count(),
                "no system is running");
    }

    @Test
    void disabledEntityKeepsItsDataAndIsSeenOnlyByQueriesThatAsk() {
        Entity enabled = world.spawn(new Point(1, 1));
        Entity disabled = world.spawn(new Point(2, 2));
        world.set(disabled, new Disabled());

        assertThat(with(Point.class).entities()).containsExactly(enabled);
        assertThat(with(Disabled.class).entities()).containsExactly(disabled);
        assertThat(world.select(Query.all().includingDisabled()).count()).isEqualTo(2);
        assertThat(world.get(disabled, Point.class)).isEqualTo(new Point(2, 2));
        world.remove(disabled, Disabled.class);
        assertThat(with(Point.class).entities()).containsExactly(enabled, disabled);
    }

    @Test
    void structuralChangeDuringIterationIsRefusedAndPointsToCommands() {
        List<Entity> all = spawnPoints(1000);
        List<Consumer<Entity>> changes = List.of(
                entity -> world.remove(entity, Point.class),
                entity -> world.set(entity, new Tag()),
                entity -> world.set(entity, new Stunned()),
                entity -> world.set(entity, Picker.body(-1)),
                entity -> world.hierarchy().attach(entity, all.getLast()),
                world::despawn,
                _ -> world.spawn(new Tag()),
                _ -> world.spawnMany(1, Tag.class, _ -> new Tag()),
                _ -> with().despawn(),
                _ -> world.newCommandBuffer().apply(),
                _ -> world.clear(),
                _ -> world.shrink());
        for (Consumer<Entity> change : changes) {
            assertRefused(CoreError.STRUCTURAL_CHANGE, () -> with().forEach(change), "commands");
            assertRefused(CoreError.STRUCTURAL_CHANGE, () -> with().columns(rows -> change.accept(rows.entity(0))));
        }

        assertThat(with(Point.class).entities()).isEqualTo(all);
        assertThat(world.get(all.getFirst(), Point.class)).isEqualTo(new Point(0, 0));
        assertThat(world.despawn(all.getFirst())).isTrue();
    }

    @Test
    void iterationsNestAndMayReplaceValues() {
        List<Entity> all = spawnPoints(3);
        Selection points = with(Point.class);
        points.forEach(outer ->
                points.forEach(Point.class, (inner, point) -> world.set(inner, new Point(point.x() + 10, 0))));

        assertThat(all).extracting(entity -> world.get(entity, X)).containsExactly(30, 31, 32);
    }
}
