package dev.colonnade.core.snapshot.schema;

import dev.colonnade.core.Codec;
import dev.colonnade.core.snapshot.format.StoredField;
import dev.colonnade.core.snapshot.format.StoredKind;
import dev.colonnade.core.type.Part;
import dev.colonnade.core.type.RowCodec;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How the values of one field are saved, as its declared type and its descriptor's codecs decide. */
public sealed interface FieldForm {
    /** Returns the field's path. Those within the elements of a list continue the list's. */
    String path();

    /** Returns the declared class. */
    Class<?> type();

    /** A primitive, an enum constant, an entity or a string. */
    record Plain(String path, Class<?> type, StoredKind kind) implements FieldForm {}

    /** A reference that a user's codec saves. */
    record Coded(String path, Class<?> type, Codec<Object> codec) implements FieldForm {
        public byte[] encode(Object value) throws IOException {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            codec.write(value, new DataOutputStream(bytes));
            return bytes.toByteArray();
        }

        public Object decode(byte[] bytes) throws IOException {
            return type.cast(codec.read(new DataInputStream(new ByteArrayInputStream(bytes))));
        }
    }

    /** An array of primitives. */
    record Primitives(String path, Class<?> type, Plain element) implements FieldForm {}

    /** A list, or an array of objects. Each element is flattened into members, as a component is into columns. */
    record Sequence(String path, Class<?> type, Part root, List<FieldForm> members) implements FieldForm {
        public List<?> elements(Object value) {
            return value instanceof Object[] array ? Arrays.asList(array) : (List<?>) value;
        }

        /** Returns the value of the field that holds these elements. */
        public Object collect(List<@Nullable Object> elements) {
            return type.isArray()
                    ? elements.toArray((Object[]) Array.newInstance(type.componentType(), elements.size()))
                    : new ArrayList<>(elements);
        }

        /** Returns an element's value for each member. */
        public @Nullable Object[] split(Object element) {
            @Nullable Object[] values = new Object[members.size()];
            split(root, element, values);
            return values;
        }

        /** Builds an element, which runs its constructors. */
        public @Nullable Object join(@Nullable Object[] values) {
            return join(root, values);
        }

        private void split(Part part, @Nullable Object value, @Nullable Object[] values) {
            switch (part) {
                case Part.Cell cell -> values[cell.leaf()] = value;
                case Part.Nested record -> {
                    Object whole = RowCodec.present(value, path + "." + record.path());
                    for (int field = 0; field < record.fields().size(); field++) {
                        split(record.fields().get(field), record.handles().boxedMember(whole, field), values);
                    }
                }
            }
        }

        private static @Nullable Object join(Part part, @Nullable Object[] values) {
            return switch (part) {
                case Part.Cell cell -> values[cell.leaf()];
                case Part.Nested record ->
                    record.handles()
                            .build(record.fields().stream()
                                    .map(field -> join(field, values))
                                    .toList());
            };
        }
    }

    /** A reference that cannot be saved, for want of a codec. */
    record Unstorable(String path, Class<?> type, Type declared) implements FieldForm {}

    /** Returns whether a value may hold an entity's handle. */
    default boolean mayHoldHandles() {
        return switch (this) {
            case Plain plain -> plain.kind() == StoredKind.ENTITY;
            case Primitives _ -> false;
            case Sequence sequence -> sequence.members().stream().anyMatch(FieldForm::mayHoldHandles);
            case Coded _, Unstorable _ -> true;
        };
    }

    /** Describes the field as a snapshot would. */
    default StoredField stored() {
        return switch (this) {
            case Plain plain ->
                new StoredField(
                        path(),
                        plain.kind(),
                        type().isEnum()
                                ? Stream.of(type().getEnumConstants())
                                        .map(constant -> ((Enum<?>) constant).name())
                                        .toList()
                                : List.of(),
                        List.of());
            case Primitives array ->
                new StoredField(
                        path(),
                        StoredKind.ARRAY,
                        List.of(),
                        List.of(array.element().stored()));
            case Sequence list ->
                new StoredField(
                        path(),
                        StoredKind.LIST,
                        List.of(),
                        list.members().stream().map(FieldForm::stored).toList());
            case Coded _, Unstorable _ -> new StoredField(path(), StoredKind.BYTES, List.of(), List.of());
        };
    }
}
