package dev.colonnade.bench.compare.report;

import com.google.gson.GsonBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Everything that one comparison found. Its fields are those of the JSON file. */
public record Report(Machine machine, boolean quick, Map<String, String> versions, List<Row> rows) {
    /** One workload, with a cell for each library that takes it, in the order of {@code versions}. */
    public record Row(String workload, String title, String unit, List<Cell> cells, List<Ratio> ratios) {}

    /**
     * Colonnade's mean divided by the lowest among some libraries. It has no value if either side has no figure.
     *
     * @param rival what those libraries are called together
     * @param best the one with the lowest mean
     */
    public record Ratio(
            String rival, @Nullable String best, @Nullable Double value) {
        /** Returns the ratio of one cell to the best of some others. */
        public static Ratio toBest(Cell ours, String rival, List<Cell> theirs) {
            String best = null;
            double lowest = Double.POSITIVE_INFINITY;
            for (var cell : theirs) {
                if (cell.mean() != null && cell.mean() < lowest) {
                    best = cell.library();
                    lowest = cell.mean();
                }
            }
            return new Ratio(rival, best, best == null || ours.mean() == null ? null : ours.mean() / lowest);
        }
    }

    /** Tells whether a measurement broke. The others are still reported. */
    public boolean failed() {
        return rows.stream().flatMap(row -> row.cells().stream()).anyMatch(Cell::failed);
    }

    /** Writes the report as JSON. */
    public void writeJson(Path file) throws IOException {
        Files.writeString(
                file,
                new GsonBuilder()
                                .setPrettyPrinting()
                                .disableHtmlEscaping()
                                .create()
                                .toJson(this) + "\n");
    }
}
