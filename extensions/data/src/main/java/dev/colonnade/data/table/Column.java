package dev.colonnade.data.table;

import dev.colonnade.core.Field;
import java.util.ArrayList;
import java.util.List;

/** A column of a {@link Table}. */
public record Column(String name, Cell cell) {
    public static Column of(String name, Class<?> type) {
        return new Column(name, new Cell(type, null));
    }

    /** Returns a column for each of some fields, after some columns that identify a row. */
    public static List<Column> of(List<Column> keys, List<Field> fields) {
        List<String> names = Names.of(fields, keys.stream().map(Column::name).toList());
        List<Column> columns = new ArrayList<>(keys);
        for (int i = 0; i < fields.size(); i++) {
            columns.add(new Column(names.get(i), Cell.require(fields.get(i))));
        }
        return columns;
    }
}
