package dev.colonnade.data;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Link;
import dev.colonnade.core.Query;
import dev.colonnade.core.Relation;
import dev.colonnade.core.Snapshot;
import dev.colonnade.core.World;
import dev.colonnade.data.table.Database;
import dev.colonnade.data.table.Progress;
import dev.colonnade.data.table.Table;
import dev.colonnade.data.table.Tables;
import dev.colonnade.data.write.Destination;
import dev.colonnade.data.write.Export;
import dev.colonnade.data.write.Format;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.LongConsumer;
import java.util.stream.StreamSupport;

/**
 * A Parquet or CSV file to write. It is an immutable value. Rows are streamed, in their usual order, and the file is
 * replaced whole or not at all. Each method returns the number of rows.
 *
 * <p>A column has its field's name, such as {@code at_x} for {@code at.x}, with the component's in front where two would be
 * alike. An enum is written as its label, and an {@link Entity} as {@link Entity#toLong}.
 */
public final class Output {
    private final Path file;
    private final LongConsumer listener;

    private Output(Path file, LongConsumer listener) {
        this.file = Objects.requireNonNull(file, "file");
        this.listener = Objects.requireNonNull(listener, "listener");
    }

    /** Names a file that ends in {@code .parquet} or {@code .csv}, or the folder for {@link #export}. */
    public static Output to(Path file) {
        return new Output(file, _ -> {});
    }

    /** Tells a listener the number of rows so far, after each million, on the calling thread. */
    public Output onProgress(LongConsumer listener) {
        return new Output(file, listener);
    }

    /** Writes the column {@code entity} and some components or bundles, for each entity that has them and is not disabled. */
    public long write(World world, Class<?>... types) {
        return write(world, types.length == 0 ? Query.all() : Query.all().read(types), types);
    }

    /**
     * Writes the column {@code entity} and some components or bundles, for each entity of a query. The cells of a component
     * that an entity lacks are null, and a column such as {@code has_position} then tells {@link Input} which have it.
     *
     * @throws ColonnadeException {@link DataError#UNSUPPORTED_FIELD} for a field that no column can hold, or {@link CoreError#IO_FAILED}
     */
    public long write(World world, Query query, Class<?>... types) {
        return write(Tables.ofComponents(world, query, List.of(types)));
    }

    /** Writes a relation's edges, as the columns {@code source} and {@code target}. */
    public long write(World world, Relation relation) {
        return write(Tables.ofEdges(world.edges(relation)));
    }

    /** Writes links, as the columns {@code source} and {@code target} and the fields of their record. */
    public long write(World world, Link<?> link) {
        return write(Tables.ofLinks(
                world.links(link), Tables.fields(link.type().stream().toList())));
    }

    /** Writes records that belong to no world, such as the results of many runs. {@link Input#read} returns them. */
    public <R> long write(Class<R> type, Iterable<? extends R> records) {
        return write(Tables.ofRecords(
                List.of(type),
                () -> StreamSupport.stream(records.spliterator(), false)
                        .<List<?>>map(List::of)
                        .iterator()));
    }

    /** Writes rows that each hold one record of each of some types, in that order, with their fields side by side. */
    public long write(List<? extends Class<?>> types, Iterable<? extends List<?>> rows) {
        return write(Tables.ofRecords(types, rows));
    }

    /**
     * Writes a snapshot into a folder, without its classes: a Parquet file for the entities, and for each component type,
     * relation, kind of link and resource that it holds. Other files in the folder stay.
     *
     * @return the files
     */
    public List<Path> export(Snapshot snapshot) {
        return Export.run(snapshot, file, new Progress(listener));
    }

    private long write(Table table) {
        Format format = Format.of(file);
        Destination destination = Destination.of(file);
        var progress = new Progress(listener);
        try (var database = new Database()) {
            format.write(database, table.reporting(progress), destination);
        }
        return progress.rows();
    }
}
