package dev.colonnade.data.table;

import static dev.colonnade.data.table.Database.identifier;

import dev.colonnade.core.Component;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Descriptor;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Field;
import dev.colonnade.core.Link;
import dev.colonnade.core.Query;
import dev.colonnade.core.Relation;
import dev.colonnade.core.World;
import dev.colonnade.data.DataError;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A database into which each query copies the tables that it may name, and from which they are dropped afterwards. */
public final class WorldTables implements AutoCloseable {
    public interface Use<T> {
        /** Takes the query that gives the stored result. */
        T apply(Database database, String result) throws SQLException;
    }

    private record Entry(String schema, String name, Supplier<Table> table) {
        String quoted() {
            return schema + identifier(name);
        }
    }

    private final World world;
    private final Database database = new Database();
    private boolean closed;

    public WorldTables(World world) {
        this.world = world;
    }

    public List<String> names() {
        return entries().stream().map(Entry::quoted).toList();
    }

    public <T> T answer(String query, List<@Nullable Object> parameters, Use<T> use) {
        if (closed) {
            throw CoreError.CLOSED.because("The database is closed.", "Close it after its last query.");
        }
        String text = (query + parameters).toLowerCase(Locale.ROOT).replace("\"\"", "\"");
        List<Entry> named = entries().stream()
                .filter(entry -> text.contains(entry.name.toLowerCase(Locale.ROOT)))
                .toList();
        try {
            try {
                database.execute("CREATE SCHEMA IF NOT EXISTS edges");
                for (Entry entry : named) {
                    database.store(entry.quoted(), entry.table.get());
                }
                // In brackets, nothing but a query parses.
                try (var statement = database.connection()
                        .prepareStatement(
                                "CREATE TABLE staging.result AS (" + query.replaceFirst(";\\s*\\z", "") + "\n)")) {
                    for (int i = 0; i < parameters.size(); i++) {
                        statement.setObject(i + 1, bound(parameters.get(i)));
                    }
                    statement.execute();
                }
                return use.apply(database, "FROM staging.result");
            } finally {
                database.execute(named.stream()
                                .map(entry -> "DROP TABLE IF EXISTS " + entry.quoted() + "; ")
                                .collect(Collectors.joining())
                        + "DROP TABLE IF EXISTS staging.result");
            }
        } catch (SQLException e) {
            throw DataError.QUERY_FAILED.because(
                    Database.reason(e), "Give one query. The tables are " + String.join(", ", names()) + ".", e);
        }
    }

    @Override
    public void close() {
        closed = true;
        database.close();
    }

    private List<Entry> entries() {
        Query all = Query.all().includingDisabled();
        List<Entry> entries = new ArrayList<>();
        Set<String> used = new HashSet<>();
        for (Descriptor<?> descriptor : world.descriptors()) {
            if (descriptor instanceof Component<?> type) {
                entries.add(new Entry(
                        "",
                        Names.unique(type.name(), used),
                        () -> Tables.ofEntities(world, all.with(type.type()), supported(type.fields()), List.of())));
            }
        }
        entries.add(new Entry(
                "", Names.unique("entities", used), () -> Tables.ofEntities(world, all, List.of(), List.of())));
        used.clear();
        for (Relation relation : Stream.concat(Stream.of(Relation.PARENT), world.relations().stream())
                .distinct()
                .toList()) {
            entries.add(new Entry(
                    "edges.", Names.unique(relation.name(), used), () -> Tables.ofEdges(world.edges(relation))));
        }
        for (Link<?> link : world.linkTypes()) {
            entries.add(new Entry(
                    "edges.",
                    Names.unique(link.name(), used),
                    () -> Tables.ofLinks(
                            world.links(link),
                            Tables.fields(link.type().stream().toList()))));
        }
        return entries;
    }

    private static List<Field> supported(List<Field> fields) {
        return fields.stream().filter(field -> Cell.of(field).isPresent()).toList();
    }

    private static @Nullable Object bound(@Nullable Object parameter) {
        return switch (parameter) {
            case Entity entity -> entity.toLong();
            case Enum<?> constant -> constant.name();
            case Path path -> path.toString();
            case null, default -> parameter;
        };
    }
}
