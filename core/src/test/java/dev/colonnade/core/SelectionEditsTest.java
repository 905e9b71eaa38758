package dev.colonnade.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.ModelTypes.Body;
import dev.colonnade.core.ModelTypes.Charge;
import dev.colonnade.core.ModelTypes.Health;
import dev.colonnade.core.ModelTypes.Name;
import dev.colonnade.core.ModelTypes.Point;
import dev.colonnade.core.ModelTypes.Stunned;
import dev.colonnade.core.ModelTypes.Tag;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class SelectionEditsTest extends WorldFixture {
    @Test
    void batchAddsASparseComponentWhereItIsMissingAndReplacesItElsewhere() {
        List<Entity> entities = spawnPoints(3);
        world.set(entities.getFirst(), new Charge(1, null));
        List<Entity> gained = new ArrayList<>();
        world.hooks().onAdd(Charge.class, (entity, _) -> gained.add(entity));
        with(Point.class).set(new Charge(2, "all"));

        assertThat(entities)
                .extracting(entity -> world.get(entity, Charge.class))
                .containsOnly(new Charge(2, "all"));
        assertThat(with(Charge.class).count()).isEqualTo(3);
        assertThat(gained).isEqualTo(entities.subList(1, 3));
    }

    @Test
    void batchReplacesAValueOnlyInTheRowsThatPassItsFilter() {
        List<Entity> entities = spawnPoints(3);
        world.set(entities.get(1), new Stunned());
        world.select(Query.all().without(Stunned.class)).set(new Point(9, 9));

        assertThat(entities)
                .extracting(entity -> world.get(entity, Point.class))
                .containsExactly(new Point(9, 9), new Point(1, 0), new Point(9, 9));
    }

    @Test
    void spawnManyFiresAddHooksForTheNewEntitiesOnly() {
        spawnPoints(4_095);
        List<Integer> seen = new ArrayList<>();
        world.hooks().onAdd(Point.class, (_, point) -> seen.add(point.x()));
        world.spawnMany(3, Point.class, i -> new Point(-i, 0));

        assertThat(seen).containsExactly(0, -1, -2);
    }

    @Test
    void removingABundleTakesItsSparseMembersToo() {
        Entity entity = world.spawn(new Body(new Point(1, 2), new Name("body"), new Charge(3, null)), new Tag());
        world.remove(entity, Body.class);

        assertThat(ModelTypes.COMPONENTS)
                .filteredOn(type -> world.has(entity, type))
                .containsExactly(Tag.class);
    }

    @Test
    void batchRemovesASparseComponentAndLeavesTheRest() {
        List<Entity> entities = spawnPoints(3);
        entities.forEach(entity -> world.set(entity, new Charge(1, null)));
        Entity other = world.spawn(new Charge(2, null));
        with(Point.class).remove(Charge.class);

        assertThat(with(Charge.class).entities()).containsExactly(other);
        assertThat(with(Point.class).entities()).isEqualTo(entities);
    }

    @Test
    void batchThatAddsAComponentWritesItInWholeChunksAndInTheRest() {
        world.spawn(new Point(-1, 0), new Health(1), new Disabled());
        spawnPoints(4_200);
        world.select(Query.all().includingDisabled()).set(new Health(7));

        List<Integer> points = new ArrayList<>();
        world.select(Query.all().includingDisabled()).forEach(Health.class, (_, health) -> points.add(health.points()));
        assertThat(points).isEqualTo(Collections.nCopies(4_201, 7));
    }
}
