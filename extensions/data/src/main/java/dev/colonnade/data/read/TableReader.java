package dev.colonnade.data.read;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Entity;
import dev.colonnade.data.DataError;
import dev.colonnade.data.table.Database;
import dev.colonnade.data.table.Progress;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.duckdb.DuckDBDataChunkReader;
import org.jspecify.annotations.Nullable;

/** Reads a table into batches of arrays, and words the errors that name its rows. */
final class TableReader {
    static final String ENCODING_ADVICE = "Save it as UTF-8 (\"CSV UTF-8\" in Excel), or give its encoding.";

    /** What DuckDB says to mixed line ends. The option that allows them also drops further cells and open quotes. */
    private static final String LOST_PARSER = "state machine reached an invalid state";

    interface Sink {
        /** Takes an array for each target, which is filled again afterwards. */
        void accept(int rows, List<Object> columns);
    }

    private final Database database;
    private final Origin origin;
    private final Origin.Opened table;
    private final List<Conversion> conversions = new ArrayList<>();
    private final Progress progress;

    TableReader(
            Database database,
            Origin origin,
            List<Target> targets,
            Settings settings,
            Function<String, Entity> entities) {
        this.database = database;
        this.origin = origin;
        this.progress = new Progress(settings.listener);
        try {
            this.table = open(targets, settings, entities);
        } catch (SQLException e) {
            throw unreadable(origin, e);
        }
    }

    /** Returns the number of rows before the batch that the sink has. */
    long rowsBefore() {
        return progress.rows();
    }

    /** Returns the number of the column that tells which rows have a component, or -1 if all do. */
    int presenceOf(Class<?> component) {
        return IntStream.range(0, conversions.size())
                .filter(i -> conversions.get(i).target.kind() == Target.Kind.PRESENCE
                        && conversions.get(i).target.owner() == component)
                .findFirst()
                .orElse(-1);
    }

    void read(Sink sink) {
        try {
            String query = table.isCsv() ? "FROM staging.parsed" : query(table);
            // The driver takes a failure between two chunks for the end of the rows. Only the transaction shows it.
            database.execute("BEGIN");
            readChunks(query, sink);
            try {
                database.execute("SELECT 1");
            } catch (SQLException aborted) {
                database.execute("ROLLBACK; SELECT max(COLUMNS(*)) FROM (" + query + ")");
                throw aborted;
            }
        } catch (SQLException e) {
            throw unreadable(origin, e);
        } finally {
            database.endTransaction();
        }
    }

    /** Returns the error for a row, counted from 0, that was converted and then refused. */
    ColonnadeException refusal(long row, String reason, @Nullable Throwable cause) {
        List<@Nullable String> cells = cells(row);
        String values = IntStream.range(0, conversions.size())
                .mapToObj(i -> table.names().get(i) + " = " + show(cells.get(i)))
                .collect(Collectors.joining(", "));
        String detail = place(row) + " is refused: " + values + ". " + reason;
        String hint = "Correct the row. Nothing was loaded.";
        return cause == null
                ? DataError.BAD_VALUE.because(detail, hint)
                : DataError.BAD_VALUE.because(detail, hint, cause);
    }

    private void readChunks(String query, Sink sink) throws SQLException {
        List<Object> columns =
                conversions.stream().map(conversion -> conversion.values).toList();
        try (var statement = database.connection().prepare(query);
                var result = statement.query()) {
            int toSkip = table.headerRows();
            while (result.nextChunk()) {
                DuckDBDataChunkReader chunk = result.chunk();
                int size = (int) chunk.rowCount();
                int from = Math.min(toSkip, size);
                toSkip -= from;
                convert(chunk, from, size);
                sink.accept(size - from, columns);
                progress.add(size - from);
            }
        }
    }

    private Origin.Opened open(List<Target> targets, Settings settings, Function<String, Entity> entities)
            throws SQLException {
        Origin.Opened opened = origin.open(database, targets, settings);
        opened.targets()
                .forEach(target ->
                        conversions.add(new Conversion(target, opened, conversions.size(), settings, entities)));
        if (opened.isCsv()) {
            // Parsing is slow, and DuckDB shares it among its threads only on the way to a table of its own.
            database.execute("CREATE TABLE staging.parsed AS " + query(opened));
        }
        opened.check().run();
        return opened;
    }

    private String query(Origin.Opened opened) {
        var casts = new StringBuilder();
        var values = new StringBuilder();
        for (int i = 0; i < conversions.size(); i++) {
            casts.append(", ").append(conversions.get(i).cast()).append(" AS v").append(i);
            String value = conversions.get(i).checked("v" + i);
            int presence = presenceOf(conversions.get(i).target.owner());
            values.append(
                            presence < 0 || presence == i
                                    ? value
                                    : "CASE WHEN v" + presence + " THEN " + value + " ELSE "
                                            + conversions.get(i).placeholder() + " END")
                    .append(" AS r")
                    .append(i)
                    .append(", ");
        }
        return "SELECT " + values + "true FROM (SELECT *" + casts + " FROM (" + opened.query() + "))";
    }

    private void convert(DuckDBDataChunkReader chunk, int from, int to) {
        int column = 0;
        Conversion.Refusal first = null;
        // After a refusal the other columns are read up to its row, so that the error names the first bad one.
        int end = to;
        for (int i = 0; i < conversions.size(); i++) {
            try {
                conversions.get(i).read(chunk.vector(i), from, end);
            } catch (Conversion.Refusal refusal) {
                first = refusal;
                column = i;
                end = conversions.get(i).row;
            }
        }
        if (first != null) {
            long row = progress.rows() + end - from;
            throw DataError.BAD_VALUE.because(
                    place(row) + ", column '" + table.names().get(column) + "': "
                            + show(cells(row).get(column)) + " " + first.getMessage() + ", for "
                            + conversions.get(column).target.label() + ".",
                    first.advice + " Nothing was loaded.");
        }
    }

    /** Reads a row again, as it is in the table. */
    private List<@Nullable String> cells(long row) {
        try {
            return database.textsMeanwhile("FROM (" + table.query() + ") LIMIT 1 OFFSET " + (row + table.headerRows()))
                    .getFirst();
        } catch (SQLException e) {
            throw unreadable(origin, e);
        }
    }

    private String place(long row) {
        return "Row " + (row + 1) + " of " + origin.name()
                + (table.isCsv() ? " (below the header, without empty rows)" : "");
    }

    private static String show(@Nullable String cell) {
        return cell == null ? "an empty cell" : "'" + Conversion.brief(cell, 100) + "'";
    }

    private static ColonnadeException unreadable(Origin origin, SQLException failure) {
        String reason = Database.reason(failure);
        if (reason.contains("Invalid unicode")) {
            return DataError.BAD_TABLE.because(origin.name() + " is not UTF-8 text.", ENCODING_ADVICE, failure);
        }
        // DuckDB's own message quotes the line.
        if (reason.contains("Maximum line size")) {
            return DataError.BAD_TABLE.because(
                    origin.name() + " has a line of over 2,000,000 bytes.",
                    "Close any open quote, or use Parquet for such long texts.",
                    failure);
        }
        if (reason.contains(LOST_PARSER)) {
            return DataError.BAD_TABLE.because(
                    origin.name() + " mixes kinds of line end, or has a stray quote.",
                    "Save it again from an editor or a spreadsheet.",
                    failure);
        }
        return DataError.BAD_TABLE.because(
                origin.name() + " cannot be read: " + reason,
                "Check that it is whole, and that only a Parquet file's name ends in .parquet.",
                failure);
    }
}
