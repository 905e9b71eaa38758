package dev.colonnade.data;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Entity;
import dev.colonnade.core.World;
import dev.colonnade.data.read.Loader;
import dev.colonnade.data.read.Origins;
import dev.colonnade.data.read.Settings;
import dev.colonnade.data.table.WorldTables;
import dev.colonnade.data.write.Destination;
import dev.colonnade.data.write.Format;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Runs DuckDB's queries over a world, between frames and on the world's thread. Each query sees the world as it is then, by
 * copying the tables that it names, and changes nothing.
 *
 * <p>Each component type is a table with the column {@code entity}, and {@code entities} lists all, disabled ones too. A
 * relation or a kind of link is a table in the schema {@code edges}, with the columns {@code source} and {@code target}.
 * Fields that no column can hold are left out.
 *
 * <p>Each {@code ?} in a query takes a parameter, which may also be an {@link Entity}, an enum or a {@link Path}. A query can
 * read any file that the process can, so pass users' text as parameters.
 */
public final class Sql implements AutoCloseable {
    private final WorldTables tables;

    private Sql(World world) {
        tables = new WorldTables(Objects.requireNonNull(world, "world"));
    }

    /** Starts a database for a world's queries. */
    public static Sql over(World world) {
        return new Sql(world);
    }

    /** Returns the names of the tables, quoted, as a query can use them. */
    public List<String> tables() {
        return tables.names();
    }

    /**
     * Returns a query's rows, with the values that JDBC gives.
     *
     * @throws ColonnadeException {@link DataError#QUERY_FAILED}, as do the other methods
     */
    public List<List<@Nullable Object>> rows(String query, @Nullable Object... parameters) {
        return tables.answer(query, Arrays.asList(parameters), (database, result) -> database.objects(result));
    }

    /** Returns a record for each of a query's rows, as {@link Input#read} does. Its {@link Entity} fields take handles. */
    public <R> List<R> read(Class<R> type, String query, @Nullable Object... parameters) {
        var settings = new Settings();
        settings.handles = true;
        return tables.answer(
                query,
                Arrays.asList(parameters),
                (database, result) -> new Loader(database, Origins.ofQuery(result), settings).records(type));
    }

    /** Writes a query's rows to a Parquet or CSV file, as {@link Output} does, and returns their number. */
    public long write(Path file, String query, @Nullable Object... parameters) {
        Format format = Format.of(file);
        Destination destination = Destination.of(file);
        return tables.answer(query, Arrays.asList(parameters), (database, result) -> {
            format.write(database, result, destination);
            return (Long) Objects.requireNonNull(
                    database.objects("SELECT count(*) " + result).getFirst().getFirst());
        });
    }

    /** Frees the database. The world stays open. Closing twice is harmless. */
    @Override
    public void close() {
        tables.close();
    }
}
