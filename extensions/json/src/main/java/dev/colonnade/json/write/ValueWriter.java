package dev.colonnade.json.write;

import dev.colonnade.core.Codec;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.json.form.Form;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns values into the maps, lists and scalars that are printed. */
final class ValueWriter {
    /** The entities with a value that went through a codec. */
    final Set<Entity> coded = new LinkedHashSet<>();

    private final Names names;

    ValueWriter(Names names) {
        this.names = names;
    }

    @Nullable
    Object write(@Nullable Object value, Form form, Entity owner, String path) {
        if (value == null) {
            return null;
        }
        return switch (form) {
            case Form.Scalar scalar -> scalar(value, scalar, owner, path);
            case Form.Struct struct -> struct(value, struct, owner, path);
            case Form.Sequence sequence ->
                elementsOf(value).stream()
                        .map(element -> write(element, sequence.element(), owner, path))
                        .toList();
            case Form.Coded(Codec<Object> codec) -> encode(value, codec, owner, path);
            case Form.Unsaved unsaved ->
                throw CoreError.NO_CODEC.because(
                        path + " of " + owner + " holds a " + unsaved.type().getTypeName() + ", which a scene cannot.",
                        "Define its type with .withCodec(...), or with .notSaved() to leave it out.");
        };
    }

    private @Nullable Object scalar(Object value, Form.Scalar form, Entity owner, String path) {
        return switch (value) {
            // Among elements, null is taken.
            case Entity target ->
                names.pointAt(target, owner, path).map(Object.class::cast).orElse(form.mayBeNull() ? "" : null);
            case Enum<?> constant -> constant.name();
            case Character letter -> letter.toString();
            default -> value;
        };
    }

    @SuppressWarnings("unchecked") // A nested record's path leads to the map that was made for it.
    private Object struct(Object value, Form.Struct form, Entity owner, String path) {
        Map<String, @Nullable Object> root = new LinkedHashMap<>();
        Iterator<@Nullable Object> values = form.descriptor().valuesOf(value).iterator();
        form.fields().forEach((field, fieldForm) -> {
            String[] steps = field.split("\\.", -1);
            Map<String, @Nullable Object> record = root;
            for (int i = 0; i < steps.length - 1; i++) {
                record = (Map<String, @Nullable Object>) record.computeIfAbsent(steps[i], _ -> new LinkedHashMap<>());
            }
            record.put(steps[steps.length - 1], write(values.next(), fieldForm, owner, path + "." + field));
        });
        return root;
    }

    /** The codec may change what it rewrites, so it is given a copy. */
    private Object encode(Object value, Codec<Object> codec, Entity owner, String path) {
        coded.add(owner);
        List<Object> parts = new ArrayList<>();
        try {
            Object copy = codec.read(new DataInputStream(new ByteArrayInputStream(bytesOf(value, codec))));
            Object numbered = codec.rewriteHandles(copy, target -> {
                var name = names.pointAt(target, owner, path);
                name.ifPresent(parts::add);
                return Entity.fromLong(name.isPresent() ? parts.size() : 0);
            });
            parts.addFirst(Base64.getEncoder().encodeToString(bytesOf(numbered, codec)));
        } catch (IOException e) {
            throw CoreError.INVALID_VALUE.because("The codec of " + path + " threw " + e, "Fix the codec.", e);
        }
        return parts.size() == 1 ? parts.getFirst() : parts;
    }

    private static byte[] bytesOf(Object value, Codec<Object> codec) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        codec.write(value, new DataOutputStream(bytes));
        return bytes.toByteArray();
    }

    private static List<?> elementsOf(Object sequence) {
        return sequence instanceof List<?> list
                ? list
                : IntStream.range(0, Array.getLength(sequence))
                        .mapToObj(i -> Array.get(sequence, i))
                        .toList();
    }
}
