package dev.colonnade.core.snapshot.format;

import dev.colonnade.core.Snapshot;
import dev.colonnade.core.type.Layout;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A component type or a resource as a snapshot describes it, with the number of its values. */
public record StoredType(String name, boolean sparse, int count, List<StoredField> columns) implements Snapshot.Type {
    static StoredType readComponent(BlockReader in, int entities) {
        return new StoredType(in.readName(), in.readFlag(), in.readCount(entities), readColumns(in));
    }

    static StoredType readResource(BlockReader in) {
        return new StoredType(in.readName(), false, 1, readColumns(in));
    }

    void write(BlockWriter out, boolean component) {
        out.writeString(name);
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
        for (StoredField field : columns) {
            fields.put(
                    field.path(),
                    field.kind()
                            + (field.kind() == StoredKind.ENUM
                                    ? field.constants().toString()
                                    : ""));
        }
        return Collections.unmodifiableMap(fields);
    }

    private static List<StoredField> readColumns(BlockReader in) {
        List<StoredField> columns = Catalog.readList(in, Layout.MAX_LEAVES, StoredField::read);
        in.check(
                columns.stream().map(StoredField::path).distinct().count() == columns.size(),
                "a type lists one field twice");
        return columns;
    }
}
