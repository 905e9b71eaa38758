package dev.colonnade.bench.compare.report;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.util.ListStatistics;

/**
 * One library's figure for one workload. A cell that was not measured, or that failed, has a note and no mean.
 *
 * @param error half the width of the mean's 95% confidence interval, given three samples or more
 */
public record Cell(
        String library,
        @Nullable Double mean,
        @Nullable Double error,
        List<Double> samples,
        boolean failed,
        @Nullable String note) {
    private static final double CONFIDENCE = 0.95;

    /** Returns a cell that sums up samples. */
    public static Cell of(String library, double[] samples, @Nullable String note) {
        var statistics = new ListStatistics(samples);
        double error = statistics.getMeanErrorAt(CONFIDENCE);
        return new Cell(
                library,
                statistics.getMean(),
                Double.isNaN(error) ? null : error,
                Arrays.stream(samples).boxed().toList(),
                false,
                note);
    }

    /** Returns a cell that says why it has no figure. */
    public static Cell notMeasured(String library, String reason) {
        return new Cell(library, null, null, List.of(), false, reason);
    }

    /** Returns a cell whose measurement broke. */
    public static Cell failure(String library, String reason) {
        return new Cell(library, null, null, List.of(), true, reason);
    }

    /** Returns the mean as the table shows it. */
    public String figure() {
        return failed ? "failed" : Figures.rounded(mean, 3);
    }
}
