package dev.colonnade.data.table;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rows that can be streamed into the database. The scan runs on the caller's thread, so it may read a world. */
public record Table(List<Column> columns, Consumer<Consumer<Batch>> scan) {
    /** The rows of a full batch. It is a multiple of what the library and DuckDB handle at once. */
    public static final int BATCH_ROWS = 8192;

    public static Table of(List<Column> columns, List<Batch> batches) {
        return new Table(columns, batches::forEach);
    }

    /** Returns a table whose rows come one at a time, with a boxed value for each column. */
    public static Table ofRows(List<Column> columns, Consumer<Consumer<List<? extends @Nullable Object>>> rows) {
        return new Table(columns, sink -> {
            List<List<? extends @Nullable Object>> pending = new ArrayList<>();
            rows.accept(row -> {
                pending.add(row);
                if (pending.size() == BATCH_ROWS) {
                    sink.accept(Batch.ofRows(columns, pending));
                    pending.clear();
                }
            });
            sink.accept(Batch.ofRows(columns, pending));
        });
    }

    /** Returns this table with a further column in front, which has one value. */
    public Table after(String name, long value) {
        return new Table(
                Stream.concat(Stream.of(Column.of(name, long.class)), columns.stream())
                        .toList(),
                sink -> scan.accept(batch -> sink.accept(batch.after(value))));
    }

    /** Returns this table, set to tell how many of its rows have been scanned. */
    public Table reporting(Progress progress) {
        return new Table(
                columns,
                sink -> scan.accept(batch -> {
                    sink.accept(batch);
                    progress.add(batch.rows());
                }));
    }
}
