package dev.colonnade.data.write;

import static dev.colonnade.data.table.Database.literal;

import dev.colonnade.core.CoreError;
import dev.colonnade.data.table.Database;
import dev.colonnade.data.table.Table;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The kinds of file that can be written. */
public enum Format {
    PARQUET,
    CSV;

    /** Goes by the ending of a file's name. */
    public static Format of(Path file) {
        return find(file)
                .orElseThrow(() -> CoreError.INVALID_ARGUMENT.because(
                        "The name " + file + " does not say what to write.", "End it in .parquet or .csv."));
    }

    public static Optional<Format> find(Path file) {
        String name = file.toString().toUpperCase(Locale.ROOT);
        return Arrays.stream(values())
                .filter(format -> name.endsWith("." + format))
                .findFirst();
    }

    public void write(Database database, Table table, Destination destination) {
        destination.replace(draft -> {
            if (this == PARQUET) {
                database.stream(table, rows -> toParquet(rows, draft));
            } else {
                new CsvWriter(database, Database.emptyQuery(table), draft).write(table);
            }
        });
    }

    public void write(Database database, String query, Destination destination) {
        destination.replace(draft -> {
            if (this == PARQUET) {
                database.execute(toParquet(query, draft));
            } else {
                new CsvWriter(database, query, draft).append(query);
            }
        });
    }

    private static String toParquet(String query, Path file) {
        // A dictionary takes floats that compare equal for one value, and so loses their bits.
        return "COPY (" + query + ") TO " + literal(file.toString()) + " (FORMAT parquet, DICTIONARY_SIZE_LIMIT 0)";
    }
}
