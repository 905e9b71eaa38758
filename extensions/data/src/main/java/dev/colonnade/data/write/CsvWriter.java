package dev.colonnade.data.write;

import static dev.colonnade.data.table.Database.identifier;
import static dev.colonnade.data.table.Database.literal;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.data.table.Batch;
import dev.colonnade.data.table.Column;
import dev.colonnade.data.table.CsvText;
import dev.colonnade.data.table.Database;
import dev.colonnade.data.table.Table;
import dev.colonnade.data.table.Tables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Has DuckDB write CSV, with texts escaped. Printing numbers is slow, and DuckDB shares it among its threads only for a table
 * of its own. Rows therefore pass through one, a piece at a time, and one piece is printed while the next is gathered.
 */
final class CsvWriter {
    private static final int PIECE_CELLS = 1 << 22;

    private final Database database;
    private final Path file;
    private final List<String> cells = new ArrayList<>();
    private final List<String> texts = new ArrayList<>();
    private final List<Batch> piece = new ArrayList<>();
    private long pieceRows;
    private int pieces;
    private CompletableFuture<Void> printing = CompletableFuture.allOf();

    /** Takes a query with the columns that will be written. */
    CsvWriter(Database database, String query, Path file) throws SQLException {
        this.database = database;
        this.file = file;
        Map<String, String> types = database.describe(query);
        boolean mayBeBlank = !"BIGINT".equals(types.get(Tables.ENTITY.name()))
                && !"BIGINT".equals(types.get(Tables.ENDS.getFirst().name()));
        String header = types.keySet().stream()
                .map(name -> CsvText.escape(literal(name), false))
                .collect(Collectors.joining(", "));
        Iterator<@Nullable String> names =
                database.texts("SELECT " + header).getFirst().iterator();
        types.forEach((column, type) -> {
            String name = identifier(Objects.requireNonNull(names.next()));
            // The labels of a Java enum are harmless.
            if (type.matches("VARCHAR|JSON|BLOB|VARIANT|UNION.*\\)")
                    || (type.matches("(?s)ENUM.*\\)") && !type.matches("ENUM\\(['$_\\p{L}\\p{N}, ]*\\)"))) {
                cells.add(CsvText.escape("(" + identifier(column) + "::VARCHAR)", mayBeBlank) + " AS " + name);
                texts.add(name);
            } else {
                cells.add(identifier(column) + " AS " + name);
            }
        });
    }

    void write(Table table) {
        try {
            table.scan().accept(batch -> {
                piece.add(batch);
                pieceRows += batch.rows();
                if (pieceRows * cells.size() >= PIECE_CELLS) {
                    appendPiece(table.columns());
                }
            });
            appendPiece(table.columns());
            printing.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof ColonnadeException failure ? failure : e;
        } finally {
            var _ = printing.exceptionally(_ -> null).join();
        }
    }

    void append(String query) throws SQLException, IOException {
        boolean isFirst = !Files.exists(file);
        Path part = isFirst ? file : file.resolveSibling("piece");
        // Without quotes, a spreadsheet that splits at semicolons would find a formula inside a text.
        database.executeMeanwhile("COPY (SELECT " + String.join(", ", cells) + " FROM (" + query + ")) TO "
                + literal(part.toString()) + " (FORMAT csv, HEADER " + isFirst
                + (texts.isEmpty() ? "" : ", FORCE_QUOTE (" + String.join(", ", texts) + ")") + ")");
        if (!isFirst) {
            try (var out = Files.newOutputStream(file, StandardOpenOption.APPEND)) {
                Files.copy(part, out);
            }
            Files.delete(part);
        }
    }

    private void appendPiece(List<Column> columns) {
        String name = "staging.piece" + pieces++ % 2;
        try {
            database.store(name, Table.of(columns, piece));
        } catch (SQLException e) {
            throw Destination.failure(file, e);
        }
        piece.clear();
        pieceRows = 0;
        printing.join();
        printing = CompletableFuture.runAsync(
                () -> {
                    try {
                        append("FROM " + name);
                    } catch (SQLException | IOException e) {
                        throw Destination.failure(file, e);
                    }
                },
                task -> Thread.ofPlatform().name("colonnade-data").daemon().start(task));
    }
}
