package dev.colonnade.core.snapshot.load;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Migrations;
import dev.colonnade.core.snapshot.format.StoredField;
import dev.colonnade.core.snapshot.format.StoredList;
import dev.colonnade.core.snapshot.format.StoredType;
import dev.colonnade.core.snapshot.schema.RowList;
import dev.colonnade.core.snapshot.schema.Schema;
import dev.colonnade.core.type.RowCodec;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads a stored type through a user's function, which it shows one row's fields at a time. */
public final class Converter implements Migrations.Fields {
    private final StoredType stored;
    private final Schema target;
    private final Function<Migrations.Fields, ?> function;
    private final PendingLoad pending;
    private final Map<String, List<@Nullable Object>> columns = new HashMap<>();
    private int position;

    Converter(StoredType stored, Schema target, Function<Migrations.Fields, ?> function, PendingLoad pending) {
        this.stored = stored;
        this.target = target;
        this.function = function;
        this.pending = pending;
    }

    void read(RowList rows) {
        for (StoredField field : stored.columns()) {
            List<@Nullable Object> column = new ArrayList<>();
            rows.forEach((_, _) -> {
                Object value = field.readValue(pending.in);
                column.add(value instanceof StoredList list ? list.toList() : value);
            });
            columns.put(field.path(), column);
        }
        position = 0;
        rows.forEach((cells, row) -> {
            try {
                target.write(cells, row, RowCodec.present(function.apply(this), "The result"));
            } catch (RuntimeException e) {
                throw pending.refused(target.name(), cells, row, "converting it threw " + e, e);
            }
            position++;
        });
    }

    @Override
    public boolean has(String path) {
        return columns.containsKey(path);
    }

    @Override
    public <V> V get(String path, Class<V> type) {
        return find(path, type).orElseThrow(() -> noSuchField(path, type));
    }

    @Override
    @SuppressWarnings("unchecked") // The class of a primitive has its wrapper as type argument.
    public <V> Optional<V> find(String path, Class<V> type) {
        List<@Nullable Object> column = columns.get(path);
        Object value = column == null ? null : column.get(position);
        if (value != null && !MethodType.methodType(type).wrap().returnType().isInstance(value)) {
            throw noSuchField(path, type);
        }
        return Optional.ofNullable((V) value);
    }

    private ColonnadeException noSuchField(String path, Class<?> type) {
        return CoreError.NO_SUCH_FIELD.because(
                "The stored " + stored.name() + " has no " + type.getSimpleName() + " in a field '" + path + "'.",
                "Its fields are " + stored.fields() + ". Use find for one that may be missing or null.");
    }
}
