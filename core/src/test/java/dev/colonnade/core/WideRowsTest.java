package dev.colonnade.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Rows that move between full chunks, with more adjacent fields than are copied in one go and with every width. */
class WideRowsTest extends WorldFixture {
    record Ten(int a, int b, int c, int d, int e, int f, int g, int h, int i, float j) {}

    record Middle(int value) {}

    record Varied(byte a, int b, long c, int d, int e, short f, String g) {}

    record Row(Ten ten, Middle middle, Varied varied) implements Bundle {}

    @Test
    void everyFieldFollowsItsEntity() {
        world.spawnMany(9_000, Row.class, WideRowsTest::row);
        List<Entity> entities = with(Ten.class).entities();

        entities.forEach(entity -> world.remove(entity, Middle.class));
        for (int n = 0; n < entities.size(); n++) {
            world.set(entities.get(n), new Middle(-n));
        }

        assertThat(entities.stream().map(entity -> world.get(entity, Row.class)).toList())
                .isEqualTo(IntStream.range(0, 9_000).mapToObj(WideRowsTest::row).toList());
    }

    private static Row row(int n) {
        return new Row(
                new Ten(n, n + 1, n + 2, n + 3, n + 4, n + 5, n + 6, n + 7, n + 8, n + 9),
                new Middle(-n),
                new Varied((byte) n, 2 * n, (long) n << 32, 3 * n, 4 * n, (short) n, "row " + n));
    }
}
