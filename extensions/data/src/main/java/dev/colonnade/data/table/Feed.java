package dev.colonnade.data.table;

import dev.colonnade.core.CoreError;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBDriver;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBTableFunction;
import org.duckdb.DuckDBTableFunctionBindInfo;
import org.duckdb.DuckDBTableFunctionCallInfo;
import org.duckdb.DuckDBTableFunctionInitInfo;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/**
 * The table function through which DuckDB reads a {@link Table}. A world pushes its rows on its own thread, and DuckDB
 * pulls them on any, so the statement runs on a second thread and a short queue joins the two.
 */
final class Feed implements DuckDBTableFunction<Object, Object, Object> {
    static final String NAME = "colonnade_feed";

    private static final Batch END = new Batch(0, List.of(), Map.of());
    private static final Batch ABORT = new Batch(0, List.of(), Map.of());

    interface Work {
        void run() throws SQLException;
    }

    /** Leaves a scan whose statement has failed. */
    private static final class Stopped extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private final BlockingQueue<Batch> queue = new ArrayBlockingQueue<>(8);
    private volatile List<Column> columns = List.of();
    // The batch that DuckDB is reading, one thread at a time, and how far it has come.
    private @Nullable Batch current;
    private int done;

    void register(Connection connection) throws SQLException {
        try (var builder = DuckDBFunctions.tableFunction()) {
            builder.withName(NAME).withFunction(this).register(connection);
        }
        // The driver notes each registration in a static list, for good. A program's own entries are its to clear.
        if (DuckDBDriver.registeredFunctions().stream()
                .allMatch(function -> function.name().equals(NAME))) {
            DuckDBDriver.clearFunctionsRegistry();
        }
    }

    /** Returns once the statement has ended. If the scan fails, so does the statement. */
    void run(Table table, Work statement) throws SQLException {
        columns = table.columns();
        current = null;
        var running = CompletableFuture.supplyAsync(
                () -> attempt(statement),
                task -> Thread.ofPlatform().name("colonnade-data").daemon().start(task));
        try {
            table.scan().accept(batch -> put(batch, running));
            put(END, running);
        } catch (Stopped _) {
            // The statement's own failure follows.
        } catch (RuntimeException | Error e) {
            queue.clear();
            queue.add(ABORT);
            throw e;
        } finally {
            var _ = running.exceptionally(_ -> Optional.empty()).join();
            queue.clear();
            columns = List.of();
        }
        Optional<SQLException> failure = running.join();
        if (failure.isPresent()) {
            throw failure.get();
        }
    }

    @Override
    public Object bind(DuckDBTableFunctionBindInfo info) {
        if (columns.isEmpty()) {
            throw new IllegalStateException(NAME + " is not for queries");
        }
        for (int i = 0; i < columns.size(); i++) {
            info.addResultColumn(
                    "c" + i, DuckDBColumnType.valueOf(columns.get(i).cell().encodedType()));
        }
        return this;
    }

    @Override
    public Object init(DuckDBTableFunctionInitInfo info) {
        info.setMaxThreads(1);
        return this;
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // The two signals are equal in all else.
    public long apply(DuckDBTableFunctionCallInfo info, DuckDBDataChunkWriter out) {
        int filled = 0;
        while (filled < out.capacity()) {
            Batch batch = current;
            if (batch == END) {
                break;
            }
            if (batch == ABORT) {
                throw new IllegalStateException("The scan failed");
            }
            if (batch == null || done == batch.rows()) {
                current = take();
                done = 0;
                continue;
            }
            int count = Math.min(batch.rows() - done, (int) out.capacity() - filled);
            for (int column = 0; column < batch.columns().size(); column++) {
                DuckDBWritableVector vector = out.vector(column);
                copy(batch.columns().get(column), done, vector, filled, count);
                boolean[] absent = batch.absent().get(column);
                for (int i = 0; absent != null && i < count; i++) {
                    if (absent[done + i]) {
                        vector.setNull((long) filled + i);
                    }
                }
            }
            done += count;
            filled += count;
        }
        return filled;
    }

    private static Optional<SQLException> attempt(Work statement) {
        try {
            statement.run();
            return Optional.empty();
        } catch (SQLException e) {
            return Optional.of(e);
        }
    }

    private void put(Batch batch, CompletableFuture<?> running) {
        try {
            while (!queue.offer(batch, 20, TimeUnit.MILLISECONDS)) {
                if (running.isDone()) {
                    throw new Stopped();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw CoreError.IO_FAILED.because("The thread was interrupted.", "Nothing was written; try again.", e);
        }
    }

    private Batch take() {
        try {
            return queue.take();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return ABORT;
        }
    }

    private static void copy(Object column, int from, DuckDBWritableVector vector, long to, int count) {
        switch (column) {
            case float[] values -> {
                for (int i = 0; i < count; i++) {
                    vector.setFloat(to + i, values[from + i]);
                }
            }
            case double[] values -> {
                for (int i = 0; i < count; i++) {
                    vector.setDouble(to + i, values[from + i]);
                }
            }
            case long[] values -> {
                for (int i = 0; i < count; i++) {
                    vector.setLong(to + i, values[from + i]);
                }
            }
            case int[] values -> {
                for (int i = 0; i < count; i++) {
                    vector.setInt(to + i, values[from + i]);
                }
            }
            case short[] values -> {
                for (int i = 0; i < count; i++) {
                    vector.setShort(to + i, values[from + i]);
                }
            }
            case byte[] values -> {
                for (int i = 0; i < count; i++) {
                    vector.setByte(to + i, values[from + i]);
                }
            }
            case boolean[] values -> {
                for (int i = 0; i < count; i++) {
                    vector.setBoolean(to + i, values[from + i]);
                }
            }
            default -> vector.setStrings(to, Arrays.copyOfRange((String[]) column, from, from + count));
        }
    }
}
