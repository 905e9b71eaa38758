package dev.colonnade.bench.soak;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Prints a run's readings and judges them. The first quarter is warm-up. A gauge has grown if its every reading in the
 * last quarter is above its every reading in the second, by more than its tolerance.
 */
final class Trend {
    static final int READINGS = 12;

    private final PrintWriter out;
    private final List<Map<Gauge, Long>> readings = new ArrayList<>();

    Trend(PrintWriter out, String progress) {
        this.out = out;
        print(progress, gauge -> gauge.title);
    }

    void add(long progress, Map<Gauge, Long> reading) {
        readings.add(reading);
        print(
                String.format(Locale.ROOT, "%,d", progress),
                gauge -> gauge.format(Objects.requireNonNull(reading.get(gauge))));
    }

    void requireLevel() {
        List<String> growth = new ArrayList<>();
        for (Gauge gauge : Gauge.values()) {
            long early = quarter(1, gauge).max().orElseThrow();
            long late = quarter(3, gauge).min().orElseThrow();
            if (late - early > gauge.tolerance) {
                growth.add(gauge.title + " grew from " + gauge.format(early) + " to " + gauge.format(late));
            }
        }
        Broken.require(growth.isEmpty(), String.join(", ", growth));
    }

    private LongStream quarter(int number, Gauge gauge) {
        return readings.subList(number * READINGS / 4, (number + 1) * READINGS / 4).stream()
                .mapToLong(reading -> Objects.requireNonNull(reading.get(gauge)));
    }

    private void print(String first, Function<Gauge, String> cell) {
        Stream.concat(Stream.of(first), Stream.of(Gauge.values()).map(cell)).forEach(text -> out.printf("%12s", text));
        out.println();
        out.flush();
    }
}
