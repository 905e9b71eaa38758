package dev.colonnade.core.snapshot.format;

import dev.colonnade.core.Snapshot;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A component type or a resource as a snapshot describes it, with the number of its values. */
public record StoredType(String name, int version, boolean sparse, int count, List<StoredField> columns)
        implements Snapshot.Type {
    static StoredType readComponent(BlockReader in, int entities) {
        return new StoredType(
                in.readName(), readVersion(in), in.readFlag(), in.readCount(entities), StoredField.readAll(in, 0));
    }

    static StoredType readResource(BlockReader in) {
        return new StoredType(in.readName(), readVersion(in), false, 1, StoredField.readAll(in, 0));
    }

    void write(BlockWriter out, boolean component) {
        out.writeString(name);
        out.writeInt(version);
        if (component) {
            out.writeByte(sparse ? 1 : 0);
            out.writeInt(count);
        }
        out.writeInt(columns.size());
        columns.forEach(column -> column.write(out));
    }

    @Override
    public Map<String, String> fields() {
        Map<String, String> fields = new LinkedHashMap<>();
        columns.forEach(field -> fields.put(field.path(), field.describe()));
        return Collections.unmodifiableMap(fields);
    }

    @Override
    public List<Class<?>> fieldTypes() {
        return columns.stream().<Class<?>>map(StoredField::valueType).toList();
    }

    private static int readVersion(BlockReader in) {
        int version = in.version() == 1 ? 1 : in.readInt();
        in.check(version > 0, "a type's version is not positive");
        return version;
    }
}
