package dev.colonnade.bench.compare.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.util.ListStatistics;

/**
 * One library's figure for one workload. A cell that was not measured has a note and no mean.
 *
 * @param error half the width of the mean's 95% confidence interval, given three samples or more
 * @param ratio the mean divided by Colonnade's
 */
public record Cell(
        String library,
        @Nullable Double mean,
        @Nullable Double error,
        @Nullable Double ratio,
        List<Double> samples,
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
                null,
                Arrays.stream(samples).boxed().toList(),
                note);
    }

    /** Returns a cell that says why it has no figure. */
    public static Cell notMeasured(String library, String reason) {
        return new Cell(library, null, null, null, List.of(), reason);
    }

    /** Returns this cell with its ratio to another, if both have a figure. */
    public Cell against(Cell baseline) {
        if (mean == null || baseline.mean == null) {
            return this;
        }
        return new Cell(library, mean, error, mean / baseline.mean, samples, note);
    }

    /** Returns the figure as the table shows it. */
    public String figure() {
        if (mean == null) {
            return "not measured";
        }
        return rounded(mean, 3)
                + (error == null ? "" : " ± " + rounded(error, 2))
                + (ratio == null ? "" : " (" + rounded(ratio, 2) + "×)");
    }

    static String rounded(double value, int digits) {
        return BigDecimal.valueOf(value).round(new MathContext(digits)).toPlainString();
    }
}
