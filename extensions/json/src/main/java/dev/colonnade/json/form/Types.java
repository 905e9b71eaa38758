package dev.colonnade.json.form;

import dev.colonnade.core.Codec;
import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Component;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Descriptor;
import dev.colonnade.core.Disabled;
import dev.colonnade.core.Entity;
import dev.colonnade.core.World;
import java.lang.invoke.MethodType;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A world's component types, and their forms. These are the only classes that a scene can make anything of. */
public final class Types {
    private final Map<String, Component<?>> byName = new HashMap<>();
    private final Map<Class<?>, Component<?>> byClass = new HashMap<>();
    private final Map<Class<?>, Form> forms = new HashMap<>();

    /** The records around the field at hand. */
    private final Set<Class<?>> enclosing = new HashSet<>();

    public Types(World world) {
        List<Descriptor<?>> known = new ArrayList<>(world.descriptors());
        known.add(Component.of(Disabled.class));
        for (Descriptor<?> descriptor : known) {
            if (descriptor instanceof Component<?> type && byClass.putIfAbsent(type.type(), type) == null) {
                byName.putIfAbsent(type.name(), type);
            }
        }
    }

    public Set<String> names() {
        return byName.keySet();
    }

    public Optional<Component<?>> named(String name) {
        return Optional.ofNullable(byName.get(name));
    }

    /** Returns the world's descriptor of a class, or the one that it would get. */
    public Component<?> of(Class<?> type) {
        return byClass.computeIfAbsent(type, Component::of);
    }

    public Form formOf(Component<?> type) {
        return forms.computeIfAbsent(
                type.type(), own -> own.isEnum() ? new Form.Scalar(own, false) : struct(own, type));
    }

    public static Class<?> unboxed(Class<?> type) {
        return MethodType.methodType(type).unwrap().returnType();
    }

    private Form struct(Class<?> record, Component<?> owner) {
        Form.Struct struct = new Form.Struct(Component.of(record), new LinkedHashMap<>(), new HashSet<>());
        enclosing.add(record);
        addFields(record, "", struct, owner);
        enclosing.remove(record);
        return struct;
    }

    private void addFields(Class<?> record, String prefix, Form.Struct struct, Component<?> owner) {
        for (RecordComponent field : record.getRecordComponents()) {
            String path = prefix + field.getName();
            Class<?> type = field.getType();
            if (type.isRecord()) {
                struct.nested().add(path);
                addFields(type, path + ".", struct, owner);
            } else {
                boolean isColumn = type.isPrimitive() || type.isEnum() || type == Entity.class;
                struct.fields()
                        .put(path, isColumn ? new Form.Scalar(type, false) : find(field.getGenericType(), owner));
            }
        }
    }

    /** Returns the form of a reference field or of an element. */
    @SuppressWarnings("unchecked") // A codec is only given values of its class.
    private Form find(Type declared, Component<?> owner) {
        Class<?> type = erase(declared);
        if (unboxed(type).isPrimitive() || type.isEnum() || type == Entity.class) {
            return new Form.Scalar(unboxed(type), !type.isPrimitive());
        }
        Optional<Codec<Object>> codec = owner.codec((Class<Object>) type);
        if (codec.isPresent()) {
            return new Form.Coded(codec.get());
        }
        if (type == String.class) {
            return new Form.Scalar(type, true);
        }
        if (type.isArray()) {
            Type element =
                    declared instanceof GenericArrayType array ? array.getGenericComponentType() : type.componentType();
            return new Form.Sequence(type, find(element, owner));
        }
        if ((type == List.class || type == ArrayList.class) && declared instanceof ParameterizedType list) {
            Type element = list.getActualTypeArguments()[0];
            return new Form.Sequence(
                    type, find(element instanceof WildcardType any ? any.getUpperBounds()[0] : element, owner));
        }
        // A record that holds a list of its own kind has no finite form.
        return type.isRecord() && !enclosing.contains(type) && hasColumns(type)
                ? struct(type, owner)
                : new Form.Unsaved(declared);
    }

    private static boolean hasColumns(Class<?> record) {
        try {
            Component.of(record);
            return true;
        } catch (ColonnadeException e) {
            if (e.code() == CoreError.NOT_OPEN) {
                throw e;
            }
            return false;
        }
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
}
