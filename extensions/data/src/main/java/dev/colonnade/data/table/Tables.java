package dev.colonnade.data.table;

import dev.colonnade.core.Bundle;
import dev.colonnade.core.Component;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Edges;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Field;
import dev.colonnade.core.Links;
import dev.colonnade.core.Query;
import dev.colonnade.core.World;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes tables of a world's data and of records. */
public final class Tables {
    public static final Column ENTITY = Column.of("entity", Entity.class);
    public static final List<Column> ENDS =
            List.of(Column.of("source", Entity.class), Column.of("target", Entity.class));

    private Tables() {}

    /** Returns the components that some classes stand for: themselves, or a bundle's members. */
    public static List<Class<?>> components(List<? extends Class<?>> types) {
        Set<Class<?>> all = new LinkedHashSet<>();
        for (Class<?> type : types) {
            if (Bundle.class.isAssignableFrom(type) && type.isRecord()) {
                all.addAll(components(Arrays.stream(type.getRecordComponents())
                        .map(Tables::memberType)
                        .filter(member -> member != Entity.class)
                        .toList()));
            } else {
                all.add(type);
            }
        }
        return List.copyOf(all);
    }

    public static List<Field> fields(List<? extends Class<?>> types) {
        return components(types).stream()
                .flatMap(type -> Component.of(type).fields().stream())
                .toList();
    }

    /** Returns a row for each entity of a query, with nulls where it lacks a component. */
    public static Table ofEntities(World world, Query query, List<Field> fields, List<String> reserved) {
        var types = fields.stream().map(Field::component).distinct().toList();
        return new EntityRows(world, query, types).table(fields, reserved, Map.of());
    }

    /** As {@link #ofEntities}, and for each component that some entity lacks, a column that tells which have it. */
    public static Table ofComponents(World world, Query query, List<Class<?>> types) {
        List<Class<?>> components = components(types);
        var rows = new EntityRows(world, query, components);
        Map<Class<?>, String> presence = Names.ofPresence(components);
        presence.keySet().retainAll(rows.lackedByAny());
        return rows.table(fields(components), List.of(), presence);
    }

    public static Table ofEdges(Edges edges) {
        return Table.ofRows(ENDS, row -> edges.forEach((source, target) -> row.accept(List.of(source, target))));
    }

    /** Returns a row for each link, with some of the fields of its record. */
    public static Table ofLinks(Links<?> links, List<Field> fields) {
        if (fields.isEmpty()) {
            return Table.ofRows(ENDS, row -> links.forEach((source, target) -> row.accept(List.of(source, target))));
        }
        return Table.ofRows(
                Column.of(ENDS, fields),
                row -> links.forEach((source, target, value) -> {
                    List<@Nullable Object> cells = new ArrayList<>(List.of(source, target));
                    fields.forEach(field -> cells.add(field.valueIn(value)));
                    row.accept(cells);
                }));
    }

    /** Returns a table whose rows each come as a record of each type. */
    public static Table ofRecords(List<? extends Class<?>> types, Iterable<? extends List<?>> rows) {
        List<Component<?>> descriptors =
                types.stream().<Component<?>>map(Component::of).toList();
        List<Field> fields =
                descriptors.stream().flatMap(type -> type.fields().stream()).toList();
        if (fields.isEmpty()) {
            throw CoreError.INVALID_ARGUMENT.because(types + " have no fields.", "A table needs a column.");
        }
        return Table.ofRows(
                Column.of(List.of(), fields),
                sink -> rows.forEach(records -> {
                    if (records.size() != types.size()) {
                        throw CoreError.INVALID_ARGUMENT.because(
                                "A row has " + records.size() + " records.", "Give one of each of " + types + ".");
                    }
                    List<@Nullable Object> cells = new ArrayList<>();
                    for (int i = 0; i < descriptors.size(); i++) {
                        cells.addAll(descriptors.get(i).valuesOf(records.get(i)));
                    }
                    sink.accept(cells);
                }));
    }

    private static Class<?> memberType(RecordComponent member) {
        return member.getType() == Optional.class
                        && member.getGenericType() instanceof ParameterizedType optional
                        && optional.getActualTypeArguments()[0] instanceof Class<?> type
                ? type
                : member.getType();
    }
}
