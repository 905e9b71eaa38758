package dev.colonnade.data.write;

import static dev.colonnade.data.table.Database.identifier;

import dev.colonnade.core.Entity;
import dev.colonnade.core.Relation;
import dev.colonnade.core.Snapshot;
import dev.colonnade.data.table.Batch;
import dev.colonnade.data.table.Cell;
import dev.colonnade.data.table.Column;
import dev.colonnade.data.table.Database;
import dev.colonnade.data.table.Names;
import dev.colonnade.data.table.Progress;
import dev.colonnade.data.table.Table;
import dev.colonnade.data.table.Tables;
import java.io.IOException;
import java.lang.reflect.Array;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes a snapshot's tables as Parquet. They are interleaved in the snapshot, so DuckDB gathers them first. */
public final class Export implements Snapshot.RowVisitor {
    /** How many cells may wait on the heap. */
    private static final int MOST_PENDING = 1 << 20;

    private record Gathered(String file, List<Column> columns, List<Batch> pending) {
        String table() {
            return "staging." + identifier(file);
        }
    }

    private final Database database;
    private final Path folder;
    private final Progress progress;
    private final Map<String, Gathered> tables = new LinkedHashMap<>();
    private final Set<String> files = new HashSet<>();
    private long pendingCells;

    private Export(Database database, Path folder, Progress progress) {
        this.database = database;
        this.folder = folder;
        this.progress = progress;
    }

    /** Returns the files. None is written unless the whole snapshot is sound. */
    public static List<Path> run(Snapshot snapshot, Path folder, Progress progress) {
        try (var database = new Database()) {
            var export = new Export(database, folder, progress);
            snapshot.scan(export);
            export.flush();
            Files.createDirectories(folder);
            List<Path> written = new ArrayList<>();
            for (Gathered table : export.tables.values()) {
                written.add(folder.resolve(table.file + ".parquet"));
                Format.PARQUET.write(database, "FROM " + table.table(), Destination.of(written.getLast()));
            }
            return List.copyOf(written);
        } catch (IOException e) {
            throw Destination.failure(folder, e);
        }
    }

    @Override
    public void entities(List<Entity> entities) {
        add("entities", "", "entities", List.of(Tables.ENTITY), List.of(entities), null, List.of());
    }

    @Override
    public void components(Snapshot.Type type, List<Entity> entities, List<Object> columns) {
        add("component", "", type.name(), List.of(Tables.ENTITY), List.of(entities), type, columns);
    }

    @Override
    public void edges(Relation relation, List<Entity> sources, List<Entity> targets) {
        add("relation", "edges.", relation.name(), Tables.ENDS, List.of(sources, targets), null, List.of());
    }

    @Override
    public void links(Snapshot.LinkType type, List<Entity> sources, List<Entity> targets, List<Object> columns) {
        add(
                "link",
                "edges.",
                type.name(),
                Tables.ENDS,
                List.of(sources, targets),
                type.type().orElse(null),
                columns);
    }

    @Override
    public void resource(Snapshot.Type type, List<Object> columns) {
        if (!columns.isEmpty()) {
            add("resource", "resources.", type.name(), List.of(), List.of(), type, columns);
        }
    }

    private void add(
            String kind,
            String prefix,
            String name,
            List<Column> keys,
            List<List<Entity>> handles,
            Snapshot.@Nullable Type type,
            List<Object> values) {
        Gathered table = tables.computeIfAbsent(kind + " " + name, _ -> create(prefix, name, keys, type));
        List<Object> arrays = new ArrayList<>();
        handles.forEach(entities -> arrays.add(entities.toArray(Entity[]::new)));
        arrays.addAll(values);
        int rows = Array.getLength(arrays.getFirst());
        table.pending.add(Batch.of(table.columns, rows, arrays, Map.of()));
        progress.add(rows);
        pendingCells += (long) rows * arrays.size();
        if (pendingCells > MOST_PENDING) {
            flush();
        }
    }

    private Gathered create(String prefix, String name, List<Column> keys, Snapshot.@Nullable Type type) {
        List<Column> columns = new ArrayList<>(keys);
        if (type != null) {
            Set<String> used = new HashSet<>(keys.stream().map(Column::name).toList());
            Iterator<Class<?>> classes = type.fieldTypes().iterator();
            for (String path : type.fields().keySet()) {
                Class<?> values = classes.next();
                var cell = new Cell(values, values == List.class ? String.class : values.getComponentType());
                columns.add(new Column(Names.unique(path.isEmpty() ? "value" : path.replace('.', '_'), used), cell));
            }
        }
        // A name in a snapshot must not lead out of the folder.
        String safe = name.replaceAll("[^\\p{L}\\p{N}_-]", "_");
        var table = new Gathered(
                Names.unique(prefix + safe.replaceFirst("^(.{60}).+", "$1"), files), columns, new ArrayList<>());
        try {
            database.store(table.table(), Table.of(columns, List.of()));
        } catch (SQLException e) {
            throw Destination.failure(folder, e);
        }
        return table;
    }

    private void flush() {
        try {
            for (Gathered table : tables.values()) {
                if (!table.pending.isEmpty()) {
                    database.stream(
                            Table.of(table.columns, table.pending),
                            rows -> "INSERT INTO " + table.table() + " " + rows);
                    table.pending.clear();
                }
            }
            pendingCells = 0;
        } catch (SQLException e) {
            throw Destination.failure(folder, e);
        }
    }
}
