package dev.colonnade.data.log;

import dev.colonnade.data.read.Origins;
import dev.colonnade.data.table.Batch;
import dev.colonnade.data.table.Column;
import dev.colonnade.data.table.Database;
import dev.colonnade.data.table.Table;
import dev.colonnade.data.write.Destination;
import dev.colonnade.data.write.Format;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A recording's rows, in order of step. A Parquet file cannot grow, so they go to numbered parts in a folder, each written
 * whole or not at all. Small samples wait on the heap, from where a timer writes them even if the run hangs.
 */
public final class Journal {
    public static final String STEP = "step";

    /** How many cells may wait. A larger sample is streamed. */
    private static final int MOST_PENDING = 1 << 18;

    private record Pending(long step, Batch batch) {}

    private record Part(Path file, long firstStep, long lastStep) {}

    private final Format format;
    private final Destination destination;
    private final List<Column> columns;
    private final Database database;
    private final ScheduledExecutorService timer;
    private final List<Pending> pending = new ArrayList<>();
    private final List<Part> parts = new ArrayList<>();
    private long pendingCells;

    private @Nullable RuntimeException timerFailure;

    Journal(Path file, List<Column> columns) {
        this.format = Format.of(file);
        this.destination = isJournal(file) ? Destination.ofFileOrFolder(file) : Destination.of(file);
        this.columns = columns;
        this.database = new Database();
        try {
            destination.replaceByFolder();
            // With this part, the folder is a table before the first sample and after any rewind.
            writePart(Table.of(columns, List.of()), -1, -1);
        } catch (RuntimeException e) {
            database.close();
            throw e;
        }
        this.timer = Executors.newSingleThreadScheduledExecutor(
                Thread.ofPlatform().name("colonnade-recording").daemon().factory());
        var _ = timer.scheduleWithFixedDelay(this::flushOnTime, 1, 1, TimeUnit.SECONDS);
    }

    Path path() {
        return destination.path();
    }

    /** Adds all of a sample or, if it fails, nothing. */
    synchronized void append(long step, Table sample, int rows) {
        if (timerFailure != null) {
            // The rows are still waiting, so this either succeeds or tells the run.
            flush();
        }
        long cells = (long) rows * columns.size();
        if (cells > MOST_PENDING) {
            flush();
            writePart(sample, step, step);
            return;
        }
        List<Pending> batches = new ArrayList<>();
        sample.scan().accept(batch -> batches.add(new Pending(step, batch)));
        pending.addAll(batches);

        pendingCells += cells;
        if (pendingCells > MOST_PENDING) {
            flush();
        }
    }

    synchronized void dropAfter(long step) {
        while (!pending.isEmpty() && pending.getLast().step > step) {
            pendingCells -= (long) pending.removeLast().batch.rows() * columns.size();
        }
        // The latest go first, so that a kill leaves no gap.
        while (parts.getLast().firstStep > step) {
            try {
                Files.delete(parts.getLast().file);
            } catch (IOException e) {
                throw Destination.failure(path(), e);
            }
            parts.removeLast();
        }
        Part last = parts.getLast();
        if (last.lastStep > step) {
            Format.PARQUET.write(
                    database, Origins.parquet(last.file) + " WHERE step <= " + step, Destination.of(last.file));
            parts.set(parts.size() - 1, new Part(last.file, last.firstStep, step));
        }
    }

    synchronized void flush() {
        if (!pending.isEmpty()) {
            writePart(
                    Table.of(columns, pending.stream().map(Pending::batch).toList()),
                    pending.getFirst().step,
                    pending.getLast().step);
            pending.clear();
            pendingCells = 0;
        }
        timerFailure = null;
    }

    /** If this fails, the folder stays. */
    void close() {
        timer.close();
        try (database) {
            flush();
            format.write(database, Origins.parquet(path()), destination);
        }
    }

    private synchronized void flushOnTime() {
        try {
            flush();
        } catch (RuntimeException e) {
            timerFailure = e;
        }
    }

    private void writePart(Table rows, long firstStep, long lastStep) {
        Path file = path().resolve(String.format(Locale.ROOT, "steps-%010d.parquet", parts.size()));
        Format.PARQUET.write(database, rows, Destination.of(file));
        parts.add(new Part(file, firstStep, lastStep));
    }

    private static boolean isJournal(Path folder) {
        if (!Files.isDirectory(folder)) {
            return false;
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.allMatch(
                    entry -> entry.getFileName().toString().matches("steps-\\d{10}\\.parquet|\\.colonnade-draft-\\d+"));
        } catch (IOException e) {
            throw Destination.failure(folder, e);
        }
    }
}
