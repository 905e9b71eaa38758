package dev.colonnade.spark.sweep;

import dev.colonnade.core.Component;
import dev.colonnade.core.CoreError;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns lists of records into bytes and back, so that users' records need not be serialisable. */
public record RecordCodec<T>(Class<T> type, List<Column> columns) implements Serializable {
    static <T> RecordCodec<T> of(Class<T> type) {
        if (!type.isRecord()) {
            throw CoreError.INVALID_ARGUMENT.because(
                    type.getSimpleName() + " is not a record.", "Put a sweep's parameters and results into records.");
        }
        return new RecordCodec<>(
                type, Component.of(type).fields().stream().map(Column::of).toList());
    }

    byte[] encode(List<? extends T> records) {
        Component<T> component = Component.of(type);
        var bytes = new ByteArrayOutputStream();
        try (var out = new DataOutputStream(bytes)) {
            out.writeInt(records.size());
            for (T record : records) {
                List<@Nullable Object> values = component.valuesOf(Objects.requireNonNull(record, "a null record"));
                for (int i = 0; i < columns.size(); i++) {
                    columns.get(i).write(out, values.get(i));
                }
            }
        } catch (IOException e) {
            throw CoreError.INVALID_VALUE.because(
                    "A text in a " + type.getSimpleName() + " has half of a surrogate pair.",
                    "Cut texts between code points.",
                    e);
        }
        return bytes.toByteArray();
    }

    /** Returns each record's values, in the order of the columns. */
    public List<List<@Nullable Object>> values(byte[] bytes) {
        try (var in = new DataInputStream(new ByteArrayInputStream(bytes))) {
            List<List<@Nullable Object>> rows = new ArrayList<>();
            for (int left = in.readInt(); left > 0; left--) {
                List<@Nullable Object> row = new ArrayList<>();
                for (Column column : columns) {
                    row.add(column.read(in));
                }
                rows.add(row);
            }
            return rows;
        } catch (IOException e) {
            throw Journal.ofAnotherSweep(
                    "A saved run does not fit " + type.getSimpleName() + ": " + e.getMessage() + ".");
        }
    }

    List<T> decode(byte[] bytes) {
        return values(bytes).stream().map(Component.of(type)::create).toList();
    }

    /** Returns a text that differs if the bytes would mean something else. */
    String layout() {
        return columns.stream()
                .map(column -> column.name() + " " + column.kind() + (column.isSequence() ? "[]" : ""))
                .collect(Collectors.joining(", ", "(", ")"));
    }
}
