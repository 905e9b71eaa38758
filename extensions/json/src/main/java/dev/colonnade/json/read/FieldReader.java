package dev.colonnade.json.read;

import dev.colonnade.core.Codec;
import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Migrations;
import dev.colonnade.json.SceneError;
import dev.colonnade.json.form.Form;
import dev.colonnade.json.text.Node;
import dev.colonnade.json.text.Node.Kind;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds the values of one type from their fields, as the migrations rename, drop and fill them.
 *
 * @param type the type's present name
 */
record FieldReader(String type, Migrations.Rules rules, References references) {
    /** A field's path from its component, in the scene and today. Both are empty for the component itself. */
    record Path(String stored, String now) {
        static final Path ROOT = new Path("", "");

        Path then(String storedField, String field) {
            return new Path(join(stored, storedField), join(now, field));
        }
    }

    /** Visits what is inside an object and is no object with members itself, by its path. */
    static void forEachField(Node object, String prefix, BiConsumer<String, Node> visitor) {
        for (Node member : object.members()) {
            String path = join(prefix, member.key());
            if (member.is(Kind.OBJECT) && !member.members().isEmpty()) {
                forEachField(member, path, visitor);
            } else {
                visitor.accept(path, member);
            }
        }
    }

    static ColonnadeException repeated(Node field, String path, Node earlier) {
        return field.fault(
                SceneError.BAD_SCENE,
                "The field '" + path + "' is also given in line " + earlier.line() + ".",
                "Keep one.");
    }

    /** Reads a component or an element. One that is no record has the one field {@code value}. */
    Object whole(Node node, Form form, Path path) {
        return Objects.requireNonNull(
                read(node, form, form instanceof Form.Struct ? path : path.then("value", "value")));
    }

    @Nullable
    Object read(Node node, Form form, Path path) {
        if (node.is(Kind.NULL) && isReference(form)) {
            return null;
        }
        return switch (form) {
            case Form.Scalar scalar -> scalar(node, scalar.type(), path.now());
            case Form.Struct struct -> struct(node, struct, path);
            case Form.Sequence sequence -> sequence(node, sequence, path);
            case Form.Coded coded -> decode(node, coded.codec());
            case Form.Unsaved unsaved ->
                throw node.fault(
                        SceneError.BAD_VALUE,
                        "A " + unsaved.type().getTypeName() + " can only be null in a scene.",
                        "Define " + type + " with a codec for it, or set it after the load.");
        };
    }

    static byte[] bytes(Node node) {
        try {
            return Base64.getDecoder().decode(node.string());
        } catch (IllegalArgumentException _) {
            throw node.unexpected("bytes in Base64");
        }
    }

    private Object scalar(Node node, Class<?> scalar, String path) {
        if (scalar == String.class) {
            return node.string();
        }
        if (scalar == Entity.class) {
            return entity(node);
        }
        if (scalar == boolean.class) {
            return Boolean.valueOf(node.text(Kind.BOOLEAN));
        }
        if (scalar == char.class) {
            if (node.string().length() != 1) {
                throw node.unexpected("one character");
            }
            return node.string().charAt(0);
        }
        return scalar.isEnum() ? constant(node, scalar, path) : Numbers.read(node, scalar);
    }

    private Entity entity(Node name) {
        if (!name.is(Kind.NULL) && !name.is(Kind.STRING)) {
            throw name.unexpected("an entity's name or null");
        }
        return name.is(Kind.NULL) || name.string().isEmpty() ? Entity.NONE : references.handle(name);
    }

    private Object constant(Node node, Class<?> enumeration, String path) {
        String name = rules.constant(type, path, node.string());
        Object[] constants = enumeration.getEnumConstants();
        List<String> names =
                Stream.of(constants).map(each -> ((Enum<?>) each).name()).toList();
        if (names.contains(name)) {
            return constants[names.indexOf(name)];
        }
        if (rules.dropsUnknown() && constants.length > 0) {
            return rules.defaultValue(type, path)
                    .filter(enumeration::isInstance)
                    .orElse(constants[0]);
        }
        throw node.unknown("constant", name, names, "Correct it, or give migrations that rename it.");
    }

    private Object struct(Node node, Form.Struct form, Path path) {
        if (!node.is(Kind.OBJECT)) {
            throw node.unexpected(form.fields().isEmpty() ? "{}" : "an object with the fields " + form.paths());
        }
        Map<String, Node> given = new HashMap<>();
        Map<String, @Nullable Object> read = new HashMap<>();
        String prefix = join(path.now(), "");
        forEachField(
                node,
                path.stored(),
                (stored, field) -> rules.field(type, stored).ifPresent(now -> {
                    String own = now.startsWith(prefix) ? now.substring(prefix.length()) : now;
                    Form fieldForm = form.fields().get(own);
                    if (fieldForm != null) {
                        Node earlier = given.put(own, field);
                        if (earlier != null) {
                            throw repeated(field, own, earlier);
                        }
                        read.put(own, read(field, fieldForm, new Path(stored, now)));
                    } else if (form.nested().contains(own)) {
                        field.text(Kind.OBJECT);
                    } else if (!rules.dropsUnknown()) {
                        throw field.unknown(
                                "field", own, form.paths(), "Correct it, or give migrations that rename or drop it.");
                    }
                }));
        List<@Nullable Object> values = new ArrayList<>();
        for (String field : form.fields().keySet()) {
            values.add(read.containsKey(field) ? read.get(field) : defaultOf(node, prefix + field));
        }
        try {
            return form.descriptor().create(values);
        } catch (ColonnadeException e) {
            throw node.refusedBy("The constructor", e);
        }
    }

    private Object defaultOf(Node record, String path) {
        Optional<Object> value = rules.defaultValue(type, path);
        return value.orElseThrow(() -> record.fault(
                SceneError.BAD_VALUE,
                "The field '" + path + "' is missing.",
                "Add it, or give migrations with defaultValue(\"" + type + "\", \"" + path + "\", ...)."));
    }

    private Object sequence(Node node, Form.Sequence form, Path path) {
        List<@Nullable Object> elements = new ArrayList<>();
        for (Node item : node.items()) {
            boolean isNull =
                    item.is(Kind.NULL) && (form.element() instanceof Form.Struct || isReference(form.element()));
            elements.add(isNull ? null : whole(item, form.element(), path));
        }
        if (!form.type().isArray()) {
            return elements;
        }
        Object array = Array.newInstance(form.type().componentType(), elements.size());
        for (int i = 0; i < elements.size(); i++) {
            Array.set(array, i, elements.get(i));
        }
        return array;
    }

    /** The handles within the bytes are positions in the array, after the bytes' own 0, which is also no entity. */
    private Object decode(Node node, Codec<Object> codec) {
        List<Node> parts = node.is(Kind.ARRAY) && !node.items().isEmpty() ? node.items() : List.of(node);
        ByteArrayInputStream bytes = new ByteArrayInputStream(bytes(parts.getFirst()));
        List<Entity> handles = Stream.concat(
                        Stream.of(Entity.NONE), parts.stream().skip(1).map(this::entity))
                .toList();
        Object value;
        try {
            value = Objects.requireNonNull(codec.rewriteHandles(
                    codec.read(new DataInputStream(bytes)), handle -> handles.get(Math.toIntExact(handle.toLong()))));
        } catch (IOException | RuntimeException e) {
            throw node.refusedBy("The codec", e);
        }
        if (bytes.available() > 0) {
            throw node.fault(
                    SceneError.BAD_VALUE,
                    "The codec left " + bytes.available() + " bytes unread.",
                    "Use the codec that wrote them.");
        }
        return value;
    }

    private static boolean isReference(Form form) {
        return form instanceof Form.Scalar scalar ? scalar.mayBeNull() : !(form instanceof Form.Struct);
    }

    private static String join(String path, String field) {
        return path.isEmpty() ? field : path + "." + field;
    }
}
