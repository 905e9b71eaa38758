package dev.colonnade.bench.compare.report;

import com.google.gson.GsonBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Everything that one comparison found. Its fields are those of the JSON file. */
public record Report(Machine machine, boolean quick, Map<String, String> versions, List<Row> rows) {
    /** One workload, with a cell for each library that takes it, in the order of {@code versions}. */
    public record Row(String workload, String title, String unit, List<Cell> cells) {}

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
