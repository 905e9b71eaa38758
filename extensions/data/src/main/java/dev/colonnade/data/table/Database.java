package dev.colonnade.data.table;

import dev.colonnade.core.CoreError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;
import org.jspecify.annotations.Nullable;

/** A private DuckDB in memory, for one thread at a time. It cannot install or load an extension, and so never downloads. */
public final class Database implements AutoCloseable {
    private interface Getter<T> {
        @Nullable
        T get(ResultSet result, int column) throws SQLException;
    }

    private final Path spill;
    private final DuckDBConnection connection;
    private final Feed feed = new Feed();

    public Database() {
        try {
            // What does not fit in memory would otherwise go to the working directory, for anyone to read.
            spill = Files.createTempDirectory("colonnade-data");
        } catch (IOException e) {
            throw CoreError.IO_FAILED.because("No temporary folder can be made: " + e, "Set java.io.tmpdir.", e);
        }
        var settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        settings.setProperty("temp_directory", spill.toString());
        settings.setProperty("enable_external_file_cache", "false");
        try {
            connection = (DuckDBConnection) new DuckDBDriver().connect("jdbc:duckdb:", settings);
            feed.register(connection);

            execute(
                    " SET disabled_filesystems = 'HTTPFileSystem'; SET lock_configuration = true; CREATE SCHEMA staging");
        } catch (SQLException e) {
            Folders.delete(spill);
            throw new IllegalStateException("DuckDB did not start", e);
        }
    }

    /** Quotes the name of a table or a column. */
    public static String identifier(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /** Quotes a text. */
    public static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    /** Returns the start of DuckDB's message, without its advice on options that a user cannot set. */
    public static String reason(SQLException failure) {
        return String.valueOf(failure.getMessage())
                .replaceFirst("(?s)\\R+(Possible (fixes|Solution)|LINE \\d+:|  file = ).*", "")
                .strip();
    }

    public DuckDBConnection connection() {
        return connection;
    }

    public void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** Returns a private folder that lasts as long as the database. */
    public Path scratch() {
        return spill;
    }

    /** As {@link #execute}, from any thread and while other statements run. */
    public void executeMeanwhile(String sql) throws SQLException {
        try (Connection second = connection.duplicate();
                Statement statement = second.createStatement()) {
            statement.execute(sql);
        }
    }

    public void endTransaction() {
        try {
            execute("ROLLBACK");
        } catch (SQLException _) {
            // It has ended already.
        }
    }

    /** Returns all of a small result, as text. */
    public List<List<@Nullable String>> texts(String query) throws SQLException {
        return Database.<String>rows(connection, query, ResultSet::getString);
    }

    /** As {@link #texts}, while another result is being read. */
    public List<List<@Nullable String>> textsMeanwhile(String query) throws SQLException {
        try (Connection second = connection.duplicate()) {
            return Database.<String>rows(second, query, ResultSet::getString);
        }
    }

    public List<List<@Nullable Object>> objects(String query) throws SQLException {
        return Database.<Object>rows(
                connection,
                query,
                (result, column) -> result.getObject(column) instanceof java.sql.Array list
                        ? Arrays.asList((Object[]) list.getArray())
                        : result.getObject(column));
    }

    /** Returns the name and the SQL type of each of a query's columns. */
    public Map<String, String> describe(String query) throws SQLException {
        Map<String, String> types = new LinkedHashMap<>();
        texts("DESCRIBE FROM (" + query + ")")
                .forEach(row -> types.put(Objects.requireNonNull(row.get(0)), Objects.requireNonNull(row.get(1))));
        return types;
    }

    /** Returns a query with a table's columns, and no rows. */
    public static String emptyQuery(Table table) {
        return table.columns().stream()
                .map(column -> "NULL::" + column.cell().sqlType() + " AS " + identifier(column.name()))
                .collect(Collectors.joining(", ", "SELECT ", " LIMIT 0"));
    }

    /** Runs the statement that a function makes of a query for a table's rows, and streams those into it. */
    public void stream(Table table, UnaryOperator<String> statement) throws SQLException {
        List<String> cells = new ArrayList<>();
        for (Column column : table.columns()) {
            cells.add(column.cell().decodeInSql("c" + cells.size()) + " AS " + identifier(column.name()));
        }
        String sql = statement.apply("SELECT " + String.join(", ", cells) + " FROM " + Feed.NAME + "()");
        feed.run(table, () -> execute(sql));
    }

    /** Copies a table into the database, under a name that is already quoted. */
    public void store(String name, Table table) throws SQLException {
        stream(table, rows -> "CREATE OR REPLACE TABLE " + name + " AS " + rows);
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw new IllegalStateException("DuckDB did not close", e);
        } finally {
            Folders.delete(spill);
        }
    }

    private static <T> List<List<@Nullable T>> rows(Connection connection, String query, Getter<T> getter)
            throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            List<List<@Nullable T>> rows = new ArrayList<>();
            int width = result.getMetaData().getColumnCount();
            while (result.next()) {
                List<@Nullable T> row = new ArrayList<>();
                for (int column = 1; column <= width; column++) {
                    row.add(getter.get(result, column));
                }
                rows.add(row);
            }
            return rows;
        }
    }
}
