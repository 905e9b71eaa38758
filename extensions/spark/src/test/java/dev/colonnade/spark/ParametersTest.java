package dev.colonnade.spark;

import static dev.colonnade.spark.SweepTest.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.core.CoreError;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ParametersTest {
    record Vaccine(float cover) {}

    record Setting(String town, double r0, int beds, Vaccine vaccine) {}

    private static final Setting LOW = new Setting("Ys", 1, 0, new Vaccine(0));
    private static final Setting HIGH = new Setting("Ys", 3, 9, new Vaccine(1));

    @Test
    void aGridHasEveryCombinationInTheOrderOfTheFields() {
        assertThat(Parameters.grid(LOW, Map.of("vaccine.cover", List.of(0.5f, 1), "r0", List.of(2, 2.5))))
                .containsExactly(
                        new Setting("Ys", 2, 0, new Vaccine(0.5f)),
                        new Setting("Ys", 2, 0, new Vaccine(1)),
                        new Setting("Ys", 2.5, 0, new Vaccine(0.5f)),
                        new Setting("Ys", 2.5, 0, new Vaccine(1)));
    }

    @Test
    void aHypercubeHasOnePointInEachPartOfEachRange() {
        List<Integer> parts = IntStream.range(0, 10).boxed().toList();
        for (long seed = 0; seed < 20; seed++) {
            List<Setting> points = Parameters.latinHypercube(LOW, HIGH, 10, seed);
            List<Integer> ofR0 =
                    points.stream().map(point -> (int) ((point.r0() - 1) * 5)).toList();
            assertThat(ofR0).hasSameElementsAs(parts);
            assertThat(points.stream().map(Setting::beds).toList())
                    .hasSameElementsAs(parts)
                    .isNotEqualTo(ofR0);
            assertThat(points)
                    .extracting(point -> (int) (point.vaccine().cover() * 10))
                    .hasSameElementsAs(parts);
            assertThat(points).allMatch(point -> point.town().equals("Ys"));
            assertThat(points).isEqualTo(Parameters.latinHypercube(LOW, HIGH, 10, seed));
        }
    }

    @Test
    void badAxesAreRefusedByName() {
        assertRefused(CoreError.NO_SUCH_FIELD, "r1", () -> Parameters.grid(LOW, Map.of("r1", List.of(1))));
        assertRefused(CoreError.INVALID_VALUE, "beds", () -> Parameters.grid(LOW, Map.of("beds", List.of(1.5))));
        assertRefused(CoreError.INVALID_ARGUMENT, "beds", () -> Parameters.grid(LOW, Map.of("beds", List.of())));
        List<Integer> many = Collections.nCopies(4000, 1);
        assertRefused(
                CoreError.LIMIT_EXCEEDED, "16,000,000", () -> Parameters.grid(LOW, Map.of("beds", many, "r0", many)));
        assertRefused(CoreError.INVALID_ARGUMENT, "r0", () -> Parameters.latinHypercube(HIGH, LOW, 5, 0));
        assertRefused(
                CoreError.INVALID_ARGUMENT,
                "town",
                () -> Parameters.latinHypercube(LOW, new Setting("Ur", 1, 0, LOW.vaccine()), 5, 0));
    }
}
