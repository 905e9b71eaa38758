package dev.colonnade.data.read;

import static dev.colonnade.data.table.Database.literal;

import dev.colonnade.core.CoreError;
import dev.colonnade.data.DataError;
import dev.colonnade.data.table.Database;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A CSV file. DuckDB's sniffer is asked for the delimiter alone: left to itself it drops the rows above the widest ones, and
 * takes apostrophes for quotes. The header is the first row that is not blank, and all cells are read as text.
 */
record CsvOrigin(Path file, String name) implements Origin {
    /** How many missing cells of blank lines DuckDB lists, so that they can be told from other faults. */
    private static final int MOST_REJECTS = 100_000;

    @Override
    public Opened open(Database database, List<Target> targets, Settings settings) throws SQLException {
        String source = literal(Origins.pattern(file))
                + ", header = false, comment = '', skip = " + settings.skippedLines + ", encoding = "
                + literal(settings.encoding)
                + (settings.delimiter == null ? "" : ", delim = " + literal(settings.delimiter.toString()));
        List<@Nullable String> sniffed = database.texts("SELECT Delimiter, len(Columns) FROM sniff_csv(" + source
                        + ", all_varchar = true, strict_mode = false, ignore_errors = true, sample_size = 2048)")
                .getFirst();
        String delimiter = Objects.requireNonNull(sniffed.get(0));
        source += ", quote = '\"', escape = '\"', auto_detect = false, hive_partitioning = false"
                + (settings.delimiter == null ? ", delim = " + literal(delimiter) : "");
        int room = 2 * Integer.parseInt(Objects.requireNonNull(sniffed.get(1))) + 32;
        List<List<@Nullable String>> first = database.texts(
                rows(source, room, "strict_mode = false, null_padding = true, parallel = false") + " LIMIT 1");
        if (first.isEmpty()) {
            throw DataError.BAD_TABLE.because(name + " is empty.", "A table needs a header with its columns' names.");
        }
        List<String> header = withoutTrailingBlanks(first.getFirst());
        Match match = Match.of(header, targets, settings)
                .require(
                        name,
                        " If titles stand above the header, remove them or give skipLines. Cells were split at '"
                                + delimiter + "'; if that is wrong, give the delimiter.");
        List<Integer> columns = match.columns();
        String cells = IntStream.range(0, columns.size())
                // A space after each delimiter shows in the header too.
                .mapToObj(i -> (header.get(columns.get(i)).startsWith(" ")
                                ? "nullif(ltrim(t" + columns.get(i) + "), '')"
                                : "t" + columns.get(i))
                        + " AS c" + i + ", ")
                .collect(Collectors.joining());
        return new Opened(
                "SELECT " + cells + "0 FROM ("
                        + rows(source, header.size(), "store_rejects = true, rejects_limit = " + (MOST_REJECTS + 1))
                        + ")",
                match.targets(),
                match.names(),
                Collections.nCopies(columns.size(), "VARCHAR"),
                true,
                // Where semicolons part the cells, both marks are common.
                settings.decimalMark != null || delimiter.equals(";") ? settings.decimalMark : Character.valueOf('.'),
                () -> checkRejects(database, delimiter, header.size()));
    }

    /** Returns the query for the rows that are not blank, with the columns {@code t0} and so on. */
    private static String rows(String source, int width, String options) {
        List<String> cells = IntStream.range(0, width).mapToObj(i -> "t" + i).toList();
        return "FROM read_csv(" + source + ", " + options + ", columns = {"
                + cells.stream().map(cell -> cell + ": 'VARCHAR'").collect(Collectors.joining(", "))
                + "}) WHERE CASE WHEN t0 >= '!' THEN true ELSE regexp_matches(concat(" + String.join(", ", cells)
                + "), '\\S') END";
    }

    private static List<String> withoutTrailingBlanks(List<@Nullable String> row) {
        List<String> cells =
                row.stream().map(cell -> Objects.requireNonNullElse(cell, "")).toList();
        int width = cells.size();
        while (width > 1 && cells.get(width - 1).isBlank()) {
            width--;
        }
        return cells.subList(0, width);
    }

    /** Refuses the file if DuckDB left out a line that is not blank. */
    private void checkRejects(Database database, String delimiter, int width) throws SQLException {
        List<List<@Nullable String>> faults = database.texts(
                "SELECT line, min(error_type)::VARCHAR, min(csv_line) FROM reject_errors WHERE scan_id = (SELECT max(scan_id) FROM reject_scans)"
                        + " AND (error_type = 'UNQUOTED VALUE' OR regexp_matches(replace(csv_line, "
                        + literal(delimiter) + ", ''), '[^\\s\"]'))"
                        + " GROUP BY line ORDER BY line LIMIT 1");
        if (!faults.isEmpty()) {
            List<@Nullable String> fault = faults.getFirst();
            String where = "Line " + fault.get(0) + " of " + file;
            String line = ": " + Conversion.brief(String.valueOf(fault.get(2)).strip(), 200);
            throw switch (String.valueOf(fault.get(1))) {
                case "MISSING COLUMNS" ->
                    DataError.BAD_TABLE.because(
                            where + " has fewer cells than the header's " + width + line,
                            "Complete the line, or remove it.");
                case "TOO MANY COLUMNS" ->
                    DataError.BAD_TABLE.because(
                            where + " has more cells than the header's " + width + line,
                            "Quote a cell that holds '" + delimiter + "', or name the further column.");
                case "UNQUOTED VALUE" ->
                    DataError.BAD_TABLE.because(
                            where + " has a quote that is not closed" + line, "Double a quote inside a quoted cell.");
                case "INVALID ENCODING" ->
                    DataError.BAD_TABLE.because(where + " is in another encoding" + line, TableReader.ENCODING_ADVICE);
                default ->
                    DataError.BAD_TABLE.because(
                            where + " cannot be read (" + fault.get(1) + ")" + line,
                            "A line may have 2,000,000 bytes.");
            };
        }
        if (!database.texts("FROM reject_errors LIMIT 1 OFFSET " + MOST_REJECTS).isEmpty()) {
            throw CoreError.LIMIT_EXCEEDED.because(
                    "The lines of " + name + " that hold only spaces lack over " + MOST_REJECTS + " cells.",
                    "Remove those lines.");
        }
    }
}
