package dev.colonnade.data.table;

import dev.colonnade.core.Component;
import dev.colonnade.core.Descriptor;
import dev.colonnade.core.Field;
import dev.colonnade.core.Query;
import dev.colonnade.core.Rows;
import dev.colonnade.core.Selection;
import dev.colonnade.core.World;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads some components of a query's entities, which may lack any of them. */
final class EntityRows {
    private final World world;
    private final List<? extends Class<?>> types;
    private final Selection selection;
    private final Set<Class<?>> sparse;

    EntityRows(World world, Query query, List<? extends Class<?>> types) {
        this.world = world;
        this.types = types;
        this.selection = world.select(types.isEmpty() ? query : query.optional(types.toArray(Class<?>[]::new)));
        this.sparse = world.descriptors().stream()
                .filter(type -> type instanceof Component<?> component && component.isSparse())
                .map(Descriptor::type)
                .collect(Collectors.toSet());
    }

    Set<Class<?>> lackedByAny() {
        Set<Class<?>> lacked = new HashSet<>();
        selection.columns(rows -> types.stream()
                .filter(type -> !lacked.contains(type) && !rows.has(type))
                .filter(type -> IntStream.range(0, rows.size()).anyMatch(row -> !has(rows, row, type)))
                .forEach(lacked::add));
        return lacked;
    }

    /** Takes the names that no field's column may have, and those of the columns that tell who has a component. */
    Table table(List<Field> fields, List<String> reserved, Map<Class<?>, String> presence) {
        List<Column> keys = Stream.concat(
                        reserved.stream().map(name -> Column.of(name, long.class)), Stream.of(Tables.ENTITY))
                .toList();
        List<Column> columns = Stream.concat(
                        Column.of(keys, fields).stream().skip(reserved.size()),
                        presence.values().stream().map(name -> Column.of(name, boolean.class)))
                .toList();
        return new Table(
                columns,
                sink -> selection.columns(rows -> sink.accept(batch(rows, columns, fields, presence.keySet()))));
    }

    private Batch batch(Rows rows, List<Column> columns, List<Field> fields, Set<Class<?>> flagged) {
        int size = rows.size();
        long[] handles = new long[size];
        for (int row = 0; row < size; row++) {
            handles[row] = rows.entity(row).toLong();
        }
        List<Object> arrays = new ArrayList<>(List.of(handles));
        Map<Integer, boolean[]> absent = new HashMap<>();
        for (Field field : fields) {
            Object array = Array.newInstance(field.type(), size);
            if (rows.has(field.component())) {
                rows.copy(field, array, 0);
            } else {
                boolean[] lacking = new boolean[size];
                for (int row = 0; row < size; row++) {
                    lacking[row] = !has(rows, row, field.component());
                    if (!lacking[row]) {
                        Array.set(array, row, world.get(rows.entity(row), field));
                    }
                }
                absent.put(arrays.size(), lacking);
            }
            arrays.add(array);
        }
        for (Class<?> type : flagged) {
            boolean[] present = new boolean[size];
            for (int row = 0; row < size; row++) {
                present[row] = has(rows, row, type);
            }
            arrays.add(present);
        }
        return Batch.of(columns, size, arrays, absent);
    }

    private boolean has(Rows rows, int row, Class<?> type) {
        return sparse.contains(type) ? world.has(rows.entity(row), type) : rows.has(type);
    }
}
