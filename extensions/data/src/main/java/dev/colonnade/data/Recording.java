package dev.colonnade.data;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Query;
import dev.colonnade.data.log.Journal;
import dev.colonnade.data.log.Recorder;
import dev.colonnade.data.table.Table;
import dev.colonnade.data.table.Tables;
import dev.colonnade.scheduler.Schedule;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntSupplier;

/**
 * Logs a run to a Parquet or CSV file, with a column {@code step}. It takes a sample at the start and {@linkplain
 * Schedule#onStepEnd after a fixed step} whenever the clock's steps are a multiple of its period. A rewind or a restore
 * removes the rows of the steps that it abandons.
 *
 * <p>Until it is closed, the path is a folder of Parquet files that lacks only the last second or so, and a killed run leaves
 * that. {@link Input}, {@link Plot} and pandas read it as they would the file. It is used by the world's thread.
 */
public final class Recording implements AutoCloseable {
    private final Recorder recorder;

    private Recording(Schedule schedule, Path file, int every, Table sample, IntSupplier rows) {
        recorder = new Recorder(schedule, file, every, sample, rows);
    }

    /**
     * Starts logging a row of aggregates every so many steps. It replaces the file, or what a killed run left there.
     *
     * @throws ColonnadeException {@link CoreError#INVALID_ARGUMENT} if two columns have one name, or {@link CoreError#IO_FAILED}
     */
    public static Recording start(Schedule schedule, Path file, int every, Measure... measures) {
        return new Recording(schedule, file, every, Measure.table(schedule.world(), List.of(measures)), () -> 1);
    }

    /** Starts logging a row for each entity of a query every so many steps, with nulls for a component that it lacks. */
    public static Recording start(Schedule schedule, Path file, int every, Query query, Class<?>... types) {
        return new Recording(
                schedule,
                file,
                every,
                Tables.ofEntities(schedule.world(), query, Tables.fields(List.of(types)), List.of(Journal.STEP)),
                schedule.world().select(query)::count);
    }

    /** Draws what has been logged, as {@link Plot#draw} does, before or after closing. */
    public void plot(Path image, String... columns) {
        Plot.draw(recorder.flush(), image, columns);
    }

    /** Stops, and replaces the folder by one file. The schedule and the world may be closed already. Closing twice is harmless. */
    @Override
    public void close() {
        recorder.close();
    }
}
