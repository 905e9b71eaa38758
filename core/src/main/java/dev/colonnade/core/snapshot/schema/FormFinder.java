package dev.colonnade.core.snapshot.schema;

import dev.colonnade.core.Codec;
import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.ValueDescriptor;
import dev.colonnade.core.snapshot.format.StoredField;
import dev.colonnade.core.snapshot.format.StoredKind;
import dev.colonnade.core.type.Layout;
import dev.colonnade.core.type.Leaf;
import dev.colonnade.core.type.LeafKind;
import dev.colonnade.core.type.Part;
import dev.colonnade.core.type.Shapes;
import java.lang.invoke.MethodType;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Works out the {@link FieldForm} of each field of one descriptor's type. */
final class FormFinder {
    private final ValueDescriptor<?> descriptor;

    /** The element classes of the lists around the field at hand. */
    private final Deque<Class<?>> enclosing = new ArrayDeque<>();

    FormFinder(ValueDescriptor<?> descriptor) {
        this.descriptor = descriptor;
    }

    /** Returns the form of each of a layout's leaves, with a prefix before its path. */
    List<FieldForm> ofLeaves(Layout layout, String prefix) {
        List<FieldForm> forms = new ArrayList<>();
        addLeaves(layout, layout.root(), layout.type(), prefix, forms);
        return List.copyOf(forms);
    }

    private FieldForm of(String path, Class<?> type, Type declared) {
        if (type.isPrimitive() || type.isEnum() || type == Entity.class) {
            return new FieldForm.Plain(path, type, kindOf(type));
        }
        return ofReference(path, type, declared);
    }

    @SuppressWarnings("unchecked") // The codec is only given values of its class.
    FieldForm ofReference(String path, Class<?> type, Type declared) {
        Optional<Codec<Object>> codec = descriptor.codec((Class<Object>) type);
        if (codec.isPresent()) {
            return new FieldForm.Coded(path, type, codec.get());
        }
        if (type == String.class) {
            return new FieldForm.Plain(path, type, StoredKind.STRING);
        }
        Type element = enclosing.size() < StoredField.MAX_DEPTH ? elementOf(type, declared) : null;
        if (element instanceof Class<?> primitive && primitive.isPrimitive()) {
            return new FieldForm.Primitives(
                    path, type, new FieldForm.Plain(path + ".value", primitive, kindOf(primitive)));
        }
        FieldForm.Sequence sequence = element == null ? null : sequenceOf(path, type, element);
        return sequence == null || sequence.members().stream().anyMatch(FieldForm.Unstorable.class::isInstance)
                ? new FieldForm.Unstorable(path, type, declared)
                : sequence;
    }

    private void addLeaves(Layout layout, Part part, Type declared, String prefix, List<FieldForm> forms) {
        switch (part) {
            case Part.Cell cell -> {
                Leaf leaf = layout.leaves().get(cell.leaf());
                forms.add(of(prefix + leaf.path(), leaf.type(), declared));
            }
            case Part.Nested record -> {
                RecordComponent[] fields = record.handles().type().getRecordComponents();
                for (int i = 0; i < fields.length; i++) {
                    addLeaves(layout, record.fields().get(i), fields[i].getGenericType(), prefix, forms);
                }
            }
        }
    }

    private FieldForm.@Nullable Sequence sequenceOf(String path, Class<?> type, Type declared) {
        Class<?> element = erase(declared);
        boolean flattens = element.isRecord() && descriptor.codec(element).isEmpty();
        // A record that holds a list of its own kind has no finite list of fields.
        if ((flattens && enclosing.contains(element))
                || (element.isEnum() && element.getEnumConstants().length > Layout.MAX_CONSTANTS)) {
            return null;
        }
        enclosing.push(element);
        try {
            if (flattens) {
                Layout layout = Shapes.layout(element);
                return new FieldForm.Sequence(path, type, layout.root(), ofLeaves(layout, path + "."));
            }
            Class<?> unboxed = element == Void.class
                    ? element
                    : MethodType.methodType(element).unwrap().returnType();
            return new FieldForm.Sequence(
                    path, type, new Part.Cell(0), List.of(of(path + ".value", unboxed, declared)));
        } catch (ColonnadeException e) {
            if (e.code() == CoreError.NOT_OPEN) {
                throw e;
            }
            // The record cannot be laid out in columns.
            return null;
        } finally {
            enclosing.pop();
        }
    }

    private static @Nullable Type elementOf(Class<?> type, Type declared) {
        if (type.isArray()) {
            return declared instanceof GenericArrayType array ? array.getGenericComponentType() : type.componentType();
        }
        if ((type == List.class || type == ArrayList.class) && declared instanceof ParameterizedType list) {
            Type element = list.getActualTypeArguments()[0];
            return element instanceof WildcardType wildcard ? wildcard.getUpperBounds()[0] : element;
        }
        return null;
    }

    private static Class<?> erase(Type type) {
        return switch (type) {
            case Class<?> plain -> plain;
            case ParameterizedType generic -> erase(generic.getRawType());
            case GenericArrayType array ->
                erase(array.getGenericComponentType()).arrayType();
            default -> Object.class;
        };
    }

    private static StoredKind kindOf(Class<?> type) {
        return StoredKind.valueOf(LeafKind.of(type).name());
    }
}
