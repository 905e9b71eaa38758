package dev.colonnade.explorer.view;

import dev.colonnade.core.CoreError;
import java.util.List;

/** A stretch of an axis, cut into equal bins. The bins of a field of whole numbers each hold equally many of those. */
public record Range(double from, double to, int bins) {
    /** Gathers the finite values of a field. */
    static final class Summary {
        int count;
        double least = Double.POSITIVE_INFINITY;
        double greatest = Double.NEGATIVE_INFINITY;
        double sum;

        static Summary of(Matches matches, FieldReader reader) {
            Summary summary = new Summary();
            matches.forEach((rows, chosen, count) -> summary.add(reader.numbers(rows), chosen, count));
            if (summary.count == 0) {
                summary.least = 0;
                summary.greatest = 0;
            }
            return summary;
        }

        private void add(double[] values, int[] chosen, int size) {
            for (int i = 0; i < size; i++) {
                double value = values[chosen[i]];
                if (Double.isFinite(value)) {
                    count++;
                    sum += value;
                    if (value < least) least = value;
                    if (value > greatest) greatest = value;
                }
            }
        }
    }

    static final int MOST_BINS = 1024;

    /** Covers the two ends that a page gave or, if it gave none, all the values. */
    static Range of(Matches matches, FieldReader reader, List<Double> ends, int bins) {
        if (ends.isEmpty()) {
            Summary all = Summary.of(matches, reader);
            return covering(all.least, all.greatest, bins, reader);
        }
        if (ends.size() != 2 || !(ends.get(0) <= ends.get(1)) || !ends.stream().allMatch(Double::isFinite)) {
            throw CoreError.INVALID_ARGUMENT.because(
                    ends + " is no range.", "Give two finite numbers, the lesser first.");
        }
        return covering(ends.get(0), ends.get(1), bins, reader);
    }

    static Range covering(double least, double greatest, int bins, FieldReader reader) {
        if (bins < 1 || bins > MOST_BINS) {
            throw CoreError.LIMIT_EXCEEDED.because(
                    "An axis cannot have " + bins + " bins.", "Give 1 to " + MOST_BINS + ".");
        }
        if (reader.isDecimal()) {
            double margin = least < greatest ? 0 : Math.max(0.5, Math.ulp(least));
            return new Range(
                    Math.max(least - margin, -Double.MAX_VALUE), Math.min(greatest + margin, Double.MAX_VALUE), bins);
        }
        double first = Math.floor(least);
        double values = Math.ceil(greatest) - first + 1;
        double width = Math.max(Math.ceil(values / bins), Math.ulp(first));
        int needed = (int) Math.clamp(Math.ceil(values / width), 1, bins);
        return new Range(first - 0.5, first - 0.5 + needed * width, needed);
    }

    /** Returns the bins per unit. The halves keep the widest range finite. */
    double scale() {
        return bins / 2.0 / (to / 2 - from / 2);
    }

    /** Returns a value's bin, or -1 if it lies outside or is NaN. */
    int binOf(double value, double scale) {
        return value >= from && value <= to ? Math.min((int) ((value - from) * scale), bins - 1) : -1;
    }
}
