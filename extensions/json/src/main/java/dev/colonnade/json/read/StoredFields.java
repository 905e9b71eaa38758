package dev.colonnade.json.read;

import dev.colonnade.core.Entity;
import dev.colonnade.core.Migrations;
import dev.colonnade.json.SceneError;
import dev.colonnade.json.form.Form;
import dev.colonnade.json.form.Types;
import dev.colonnade.json.text.Node;
import dev.colonnade.json.text.Node.Kind;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One value's fields, for a conversion. JSON has no types, so each is read as the class that the conversion asks for. */
final class StoredFields implements Migrations.Fields {
    private final Node value;
    private final FieldReader reader;
    private final Map<String, Node> fields = new LinkedHashMap<>();

    StoredFields(Node value, References references) {
        this.value = value;
        this.reader = new FieldReader(value.key(), Migrations.none().rules(), references);
        if (!value.is(Kind.OBJECT)) {
            fields.put("value", value);
            return;
        }
        FieldReader.forEachField(value, "", (path, field) -> {
            Node earlier = fields.put(path, field);
            if (earlier != null) {
                throw FieldReader.repeated(field, path, earlier);
            }
        });
    }

    Set<String> paths() {
        return fields.keySet();
    }

    @Override
    public boolean has(String path) {
        return fields.containsKey(path);
    }

    @Override
    public <V> V get(String path, Class<V> type) {
        return find(path, type)
                .orElseThrow(() -> value.fault(
                        SceneError.BAD_VALUE,
                        "The field '" + path + "', which the conversion reads, is missing or null.",
                        "Add it."));
    }

    @Override
    @SuppressWarnings("unchecked") // The class of a primitive has its wrapper as type argument.
    public <V> Optional<V> find(String path, Class<V> type) {
        Node field = fields.get(path);
        return Optional.ofNullable(field == null ? null : (V) read(field, type));
    }

    private @Nullable Object read(Node field, Class<?> type) {
        if (field.is(Kind.NULL) && type != Entity.class) {
            return null;
        }
        if (type == byte[].class && field.is(Kind.STRING)) {
            return FieldReader.bytes(field);
        }
        if (type == List.class) {
            return field.items().stream().map(this::untyped).toList();
        }
        return type == Object.class ? untyped(field) : reader.read(field, formOf(type), FieldReader.Path.ROOT);
    }

    /** Within a list nothing says what a number was, so it is a {@code Long} or a {@code Double}, as it is written. */
    private @Nullable Object untyped(Node node) {
        if (node.is(Kind.OBJECT)) {
            Map<String, @Nullable Object> record = new LinkedHashMap<>();
            new StoredFields(node, reader.references())
                    .fields.forEach((path, field) -> record.put(path, untyped(field)));
            return record.keySet().equals(Set.of("value")) ? record.get("value") : record;
        }
        if (node.is(Kind.NUMBER)) {
            return read(node, node.text(Kind.NUMBER).matches("[-+]?\\d+|0[xX].*") ? long.class : double.class);
        }
        return read(node, node.is(Kind.ARRAY) ? List.class : node.is(Kind.BOOLEAN) ? boolean.class : String.class);
    }

    private static Form formOf(Class<?> type) {
        if (type.isArray()) {
            return new Form.Sequence(type, formOf(type.componentType()));
        }
        Class<?> plain = Types.unboxed(type);
        return plain.isPrimitive() || plain.isEnum() || plain == String.class || plain == Entity.class
                ? new Form.Scalar(plain, false)
                : new Form.Unsaved(type);
    }
}
