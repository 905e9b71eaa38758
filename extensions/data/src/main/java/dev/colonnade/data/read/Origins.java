package dev.colonnade.data.read;

import static dev.colonnade.data.table.Database.identifier;
import static dev.colonnade.data.table.Database.literal;

import dev.colonnade.core.CoreError;
import dev.colonnade.data.DataError;
import dev.colonnade.data.table.Column;
import dev.colonnade.data.table.Database;
import dev.colonnade.data.table.Table;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The origins whose columns come with names and types. */
public final class Origins {
    private interface Query {
        String prepare(Database database) throws SQLException;
    }

    private record Typed(String name, Query query) implements Origin {
        @Override
        public Opened open(Database database, List<Target> targets, Settings settings) throws SQLException {
            String rows = query.prepare(database);
            Map<String, String> types = database.describe(rows);
            Match match =
                    Match.of(List.copyOf(types.keySet()), targets, settings).require(name, "");
            List<String> names = match.names();
            String cells = IntStream.range(0, names.size())
                    .mapToObj(i -> identifier(names.get(i)) + " AS c" + i + ", ")
                    .collect(Collectors.joining());
            return new Opened(
                    "SELECT " + cells + "0 FROM (" + rows + ")",
                    match.targets(),
                    names,
                    names.stream()
                            .map(column -> Objects.requireNonNull(types.get(column)))
                            .toList(),
                    false,
                    Objects.requireNonNullElse(settings.decimalMark, '.'),
                    () -> {});
        }
    }

    private Origins() {}

    public static Origin ofFile(Path file) {
        return isParquet(file) ? new Typed(file.toString(), _ -> parquet(file)) : new CsvOrigin(file, file.toString());
    }

    public static Origin ofQuery(String query) {
        return new Typed("the query's result", _ -> query);
    }

    /** Copies a result into DuckDB as text, which every driver can give. */
    public static Origin ofResult(ResultSet result) {
        return new Typed("the result", database -> {
            List<Column> columns = new ArrayList<>();
            Set<String> used = new HashSet<>();
            for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                String label = result.getMetaData().getColumnLabel(column);
                // A repeated name must stay as ambiguous as it is, and spaces do not count in a match.
                while (label.isEmpty() || !used.add(label.toLowerCase(Locale.ROOT))) {
                    label += " ";
                }
                columns.add(Column.of(label, String.class));
            }
            database.store("staging.input", Table.ofRows(columns, row -> copy(result, columns.size(), row)));
            return "FROM staging.input";
        });
    }

    /** Returns whether a path is a Parquet file, by its name, or a folder of them. */
    public static boolean isParquet(Path file) {
        return Files.isDirectory(file) || file.toString().matches("(?is).*\\.(parquet|parq|pq)");
    }

    /** Returns the query for a Parquet file, or for those in a folder in order of name. */
    public static String parquet(Path file) {
        return "FROM read_parquet(" + literal(pattern(file) + (Files.isDirectory(file) ? "/*.parquet" : ""))
                + ", hive_partitioning = false)";
    }

    /** Returns the pattern that matches one existing file or folder, since DuckDB takes every path for a pattern. */
    public static String pattern(Path file) {
        if (!Files.isReadable(file) || !(Files.isRegularFile(file) || Files.isDirectory(file))) {
            throw CoreError.IO_FAILED.because(
                    file + (Files.exists(file) ? " is no ordinary file that this user may read." : " does not exist."),
                    "Check the path.");
        }
        return file.toAbsolutePath().toString().replaceAll("[*?\\[]", "[$0]");
    }

    private static void copy(ResultSet result, int width, Consumer<List<? extends @Nullable Object>> sink) {
        try {
            while (result.next()) {
                List<@Nullable String> row = new ArrayList<>();
                for (int column = 1; column <= width; column++) {
                    // Some drivers print too few digits.
                    Object value = result.getObject(column);
                    row.add(
                            value instanceof Double || value instanceof Float || value instanceof Boolean
                                    ? value.toString()
                                    : result.getString(column));
                }
                sink.accept(row);
            }
        } catch (SQLException e) {
            throw DataError.QUERY_FAILED.because(
                    "Reading the result failed: " + e.getMessage(), "Nothing was loaded.", e);
        }
    }
}
