package dev.colonnade.data;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Field;
import dev.colonnade.core.Link;
import dev.colonnade.core.World;
import dev.colonnade.data.read.Loader;
import dev.colonnade.data.read.Origin;
import dev.colonnade.data.read.Origins;
import dev.colonnade.data.read.Settings;
import dev.colonnade.data.table.Database;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongConsumer;

/**
 * A table to load: a CSV or Parquet file, or a JDBC result. It is an immutable value, so each setting returns a new one.
 *
 * <p>Columns match fields by name, whatever their case, spaces or punctuation, and other columns are ignored. Enums match
 * by name too. A table is loaded whole or, with a {@link DataError} that names the row, the column and the value, not at all.
 */
public final class Input {
    private final Origin origin;
    private final Settings settings;

    private Input(Origin origin, Settings settings) {
        this.origin = origin;
        this.settings = settings;
    }

    /** Names a file: Parquet if it ends in {@code .parquet} or is a folder of such files, and otherwise CSV. */
    public static Input of(Path file) {
        return new Input(Origins.ofFile(Objects.requireNonNull(file, "file")), new Settings());
    }

    /** Takes the rest of any driver's result, which can be loaded once. The caller closes it. */
    public static Input of(ResultSet result) {
        return new Input(Origins.ofResult(Objects.requireNonNull(result, "result")), new Settings());
    }

    /** Reads a column as if it had another name, such as {@code "age"}, {@code "Position.x"} or a link's {@code "source"}. */
    public Input map(String column, String field) {
        return with(copy ->
                copy.mapped.put(Objects.requireNonNull(column, "column"), Objects.requireNonNull(field, "field")));
    }

    /** Takes the nearest {@code float} or {@code double} for a number with more digits than its field holds. */
    public Input rounding() {
        return with(copy -> copy.rounding = true);
    }

    /**
     * Says that the cells for a link's ends, and for {@link Entity} fields, hold values of this field of the entities that
     * the world has already. An empty cell gives an {@code Entity} field {@link Entity#NONE}.
     */
    public Input identifiedBy(Field id) {
        return with(copy -> {
            copy.id = Objects.requireNonNull(id, "id");
            copy.handles = false;
        });
    }

    /** Says that those cells hold {@linkplain Entity#toLong handles}, which mean something only in the world that wrote them. */
    public Input withHandles() {
        return with(copy -> copy.handles = true);
    }

    /** Says what parts a CSV file's cells. By default DuckDB chooses among the comma, the semicolon, the tab and the bar. */
    public Input delimiter(char delimiter) {
        return with(copy -> copy.delimiter = delimiter);
    }

    /** Passes over a CSV file's first lines, such as a title above the header. */
    public Input skipLines(int count) {
        if (count < 0) {
            throw CoreError.INVALID_ARGUMENT.because("Cannot skip " + count + " lines.", "Give 0 or more.");
        }
        return with(copy -> copy.skippedLines = count);
    }

    /**
     * Says whether numbers have a decimal point or a comma. By default it is a point. Between semicolons it may be either,
     * and a number such as {@code 1,234} is then refused as ambiguous.
     */
    public Input decimalMark(char mark) {
        if (mark != '.' && mark != ',') {
            throw CoreError.INVALID_ARGUMENT.because("'" + mark + "' is no decimal mark.", "Give a point or a comma.");
        }
        return with(copy -> copy.decimalMark = mark);
    }

    /** Gives a CSV file's encoding: {@code UTF_8}, the default, {@code UTF_16LE} or {@code ISO_8859_1}. */
    public Input encoding(Charset encoding) {
        String name = switch (encoding.name()) {
            case "UTF-8", "US-ASCII" -> "utf-8";
            case "UTF-16", "UTF-16LE" -> "utf-16";
            case "ISO-8859-1" -> "latin-1";
            default ->
                throw CoreError.INVALID_ARGUMENT.because(
                        "DuckDB does not read " + encoding + ".", "Save the file as UTF-8.");
        };
        return with(copy -> copy.encoding = name);
    }

    /** Tells a listener the number of rows so far, after each million, on the calling thread. */
    public Input onProgress(LongConsumer listener) {
        return with(copy -> copy.listener = Objects.requireNonNull(listener, "listener"));
    }

    /**
     * Spawns an entity with some components or bundles for each row, as {@link World#spawnColumns} does. A row lacks
     * a component if a column such as {@code has_position} says so.
     *
     * @return the handles, in the order of the rows
     */
    public List<Entity> spawn(World world, Class<?>... types) {
        return load(loader -> loader.spawn(world, List.of(types)));
    }

    /**
     * Adds a link for each row, from the columns {@code source} and {@code target} and those of the link's record. It needs
     * {@link #identifiedBy} or {@link #withHandles}. A pair may come twice only with equal records.
     *
     * @return the number of rows
     */
    public int link(World world, Link<?> link) {
        return load(loader -> loader.link(world, link));
    }

    /** Returns a record for each row, without a world. */
    public <R> List<R> read(Class<R> type) {
        return load(loader -> loader.records(type));
    }

    private <T> T load(Function<Loader, T> work) {
        try (var database = new Database()) {
            return work.apply(new Loader(database, origin, settings));
        }
    }

    private Input with(Consumer<Settings> change) {
        Settings copy = settings.copy();
        change.accept(copy);
        return new Input(origin, copy);
    }
}
