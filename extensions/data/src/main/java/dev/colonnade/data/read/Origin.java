package dev.colonnade.data.read;

import dev.colonnade.data.table.Database;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where rows come from. */
public interface Origin {
    /** Returns what errors call it. */
    String name();

    /** Finds the targets' columns. */
    Opened open(Database database, List<Target> targets, Settings settings) throws SQLException;

    /** A check that can be made only once DuckDB has parsed all rows. */
    interface Check {
        void run() throws SQLException;
    }

    /**
     * A table that is ready to be read.
     *
     * @param query gives a column for each target, named {@code c0} and so on
     * @param targets those that have a column
     * @param names the table's own name for each of those
     * @param types their SQL types
     * @param isCsv whether it is text, whose first row is the header
     * @param decimalMark a point or a comma, or null if it may be either
     */
    record Opened(
            String query,
            List<Target> targets,
            List<String> names,
            List<String> types,
            boolean isCsv,
            @Nullable Character decimalMark,
            Check check) {
        int headerRows() {
            return isCsv ? 1 : 0;
        }
    }
}
