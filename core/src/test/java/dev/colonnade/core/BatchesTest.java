package dev.colonnade.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.ModelTypes.Mood;
import dev.colonnade.core.ModelTypes.Name;
import dev.colonnade.core.ModelTypes.Point;
import dev.colonnade.core.ModelTypes.Tag;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BatchesTest extends WorldFixture {
    record Moody(Point point, Name name, Mood mood) implements Bundle {}

    record Named(Point point, Name name) implements Bundle {}

    @ParameterizedTest
    @CsvSource({"4096, 0", "8192, 3", "4101, 8", "8191, 4096", "4097, 4100"})
    void wholeChunksMoveBetweenArchetypesOfAnyFill(int moving, int waiting) {
        world.spawnMany(moving, Named.class, BatchesTest::named);
        world.spawnMany(waiting, Moody.class, i -> new Moody(new Point(-i, 0), new Name("" + -i), Mood.ANGRY));
        Map<Entity, Named> expected = new HashMap<>();
        with().forEach(Named.class, expected::put);

        for (Object value : List.of(Mood.CALM, new Tag())) {
            with().set(value);
            assertThat(with(value.getClass()).count()).isEqualTo(expected.size());
            expected.put(world.spawn(named(1), Mood.CALM, new Tag()), named(1));
            assertHolds(expected);
        }
        assertThat(world.select(Query.all().is(Mood.CALM)).count()).isEqualTo(expected.size());
        for (Class<?> type : List.of(Mood.class, Tag.class)) {
            with().remove(type);
            assertThat(with(type).count()).isZero();
            assertHolds(expected);
        }
    }

    @Test
    void batchOnSomeRowsLeavesTheOthersIntact() {
        List<Mood> moods = List.of(Mood.values());
        world.spawnMany(10_000, Moody.class, i -> new Moody(new Point(i, 0), new Name("" + i), moods.get(i % 3)));
        Map<Entity, Named> expected = new HashMap<>();
        world.select(Query.all().is(Mood.CALM)).forEach(Named.class, expected::put);
        world.select(Query.all().is(Mood.ANGRY)).set(new Tag());
        world.select(Query.all().is(Mood.ASLEEP)).despawn();
        assertThat(with(Tag.class).count()).isEqualTo(3333);
        with(Tag.class).despawn();

        assertHolds(expected);
    }

    private void assertHolds(Map<Entity, Named> expected) {
        assertThat(alive()).isEqualTo(expected.size());
        assertThat(expected.entrySet().stream()
                        .filter(each -> !world.get(each.getKey(), Named.class).equals(each.getValue())))
                .isEmpty();
    }

    private static Named named(int number) {
        return new Named(new Point(number, 0), new Name("" + number));
    }
}
