package dev.colonnade.explorer;

import static dev.colonnade.explorer.Host.page;
import static dev.colonnade.explorer.Host.search;
import static dev.colonnade.explorer.Host.term;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.DoublePredicate;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class TableProperties {
    record Sample(int number, float rough, long wide) {}

    private static final float[] ODD = {Float.NaN, Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY, 0f, -0f};
    private static final Map<String, Comparator<Sample>> ORDERS = Map.of(
            "Sample/number", Comparator.comparingInt(Sample::number),
            "Sample/rough", Comparator.comparingDouble(sample -> sample.rough() + 0.0),
            "Sample/wide", Comparator.comparingLong(Sample::wide));

    @Property(tries = 6, seed = "1", shrinking = ShrinkingMode.OFF)
    void everyPageIsThatOfAFilteredAndSortedList(@ForAll long seed) {
        var random = new SplittableRandom(seed);
        List<Sample> samples = IntStream.range(0, random.nextInt(10_000))
                .mapToObj(i -> new Sample(
                        i,
                        random.nextInt(10) == 0 ? ODD[random.nextInt(ODD.length)] : random.nextInt(-9, 9) / 2f,
                        (random.nextBoolean() ? Long.MAX_VALUE : random.nextLong()) + random.nextInt(3)))
                .toList();
        try (var host = new Host()) {
            host.world.spawnMany(samples.size(), Sample.class, samples::get);
            host.start(builder -> builder);
            for (String test : List.of("=", "!=", "<", "<=", ">", ">=")) {
                for (String sortBy : List.of("", "Sample/number", "Sample/rough", "Sample/wide")) {
                    double value = random.nextInt(-2, 2) / 2.0;
                    boolean descending = random.nextBoolean();
                    Comparator<Sample> order = Objects.requireNonNullElse(ORDERS.get(sortBy), (_, _) -> 0);
                    List<String> expected = samples.stream()
                            .filter(sample -> passing(test, value).test(sample.rough()))
                            .sorted(descending ? order.reversed() : order)
                            .map(sample -> sample.number() + "v1")
                            .toList();
                    int offset = random.nextInt(3) == 0 ? 0 : random.nextInt(expected.size() + 50);
                    int size = random.nextInt(1, 60);
                    var table = host.look(
                            "table", page(search(term("Sample/rough", test, value)), sortBy, descending, offset, size));
                    assertThat(table.get("total").asInt()).isEqualTo(expected.size());
                    assertThat(table.findValuesAsString("entity"))
                            .isEqualTo(
                                    expected.stream().skip(offset).limit(size).toList());
                }
            }
        }
    }

    private static DoublePredicate passing(String test, double value) {
        return switch (test) {
            case "=" -> each -> each == value;
            case "!=" -> each -> each != value;
            case "<" -> each -> each < value;
            case "<=" -> each -> each <= value;
            case ">" -> each -> each > value;
            default -> each -> each >= value;
        };
    }
}
