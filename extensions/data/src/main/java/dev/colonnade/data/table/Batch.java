package dev.colonnade.data.table;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Some rows of a table. Each column is an array of primitives or of strings, which shares nothing with a world, so that any
 * thread may read it at any time. A column's entry in {@code absent}, if it has one, marks the rows without a value.
 */
public record Batch(int rows, List<Object> columns, Map<Integer, boolean[]> absent) {
    /** Converts arrays of the columns' Java types, and takes over those of primitives. */
    public static Batch of(List<Column> columns, int rows, List<?> arrays, Map<Integer, boolean[]> absent) {
        List<Object> encoded = new ArrayList<>();
        for (Column column : columns) {
            encoded.add(column.cell().encode(column.name(), arrays.get(encoded.size()), rows));
        }
        return new Batch(rows, encoded, absent);
    }

    public static Batch ofRows(List<Column> columns, List<? extends List<? extends @Nullable Object>> rows) {
        List<Object> arrays = new ArrayList<>();
        for (Column column : columns) {
            Object array = Array.newInstance(column.cell().type(), rows.size());
            for (int row = 0; row < rows.size(); row++) {
                Array.set(array, row, rows.get(row).get(arrays.size()));
            }
            arrays.add(array);
        }
        return of(columns, rows.size(), arrays, Map.of());
    }

    Batch after(long value) {
        long[] first = new long[rows];
        Arrays.fill(first, value);
        Map<Integer, boolean[]> shifted = new HashMap<>();
        absent.forEach((column, marks) -> shifted.put(column + 1, marks));
        return new Batch(rows, Stream.concat(Stream.of(first), columns.stream()).toList(), shifted);
    }
}
