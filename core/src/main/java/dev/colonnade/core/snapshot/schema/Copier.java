package dev.colonnade.core.snapshot.schema;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Resource;
import dev.colonnade.core.ValueDescriptor;
import dev.colonnade.core.type.ValueSpec;
import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Copies references so that no later change inside the original reaches the copy. What cannot change is its own copy.
 * Objects that several originals share are shared by their copies, so one copier serves one pass over a world.
 */
public final class Copier {
    /** Also ends the descent into a value that contains itself. */
    private static final int MAX_DEPTH = 256;

    /** The JDK's lists, sets and maps that are neither modifiable nor views. */
    private static final Set<Class<?>> FROZEN = Stream.of(
                    List.of(),
                    List.of(1),
                    List.of(1, 2).subList(0, 1),
                    Set.of(),
                    Set.of(1),
                    Map.of(),
                    Map.of(1, 1),
                    Collections.emptyList(),
                    Collections.emptySet(),
                    Collections.emptyMap(),
                    Collections.singletonList(1),
                    Collections.singleton(1),
                    Collections.singletonMap(1, 1))
            .map(Object::getClass)
            .collect(Collectors.toUnmodifiableSet());

    private final ObjectFields fields = new ObjectFields();
    private final IdentityHashMap<Object, Object> copies = new IdentityHashMap<>();

    /** Where a reference is: its type, and the path of the field that holds it. */
    private record Place(ValueDescriptor<?> owner, String path, int depth) {
        Place inside() {
            return new Place(owner, path, depth + 1);
        }

        Place field(String name) {
            return new Place(owner, path.isEmpty() ? name : path + "." + name, depth + 1);
        }

        String name() {
            return path.isEmpty() ? owner.name() : owner.name() + "." + path;
        }
    }

    /** Copies the value of a type's field, or with an empty path that of a resource. */
    public @Nullable Object copy(ValueDescriptor<?> owner, String path, Class<?> declared, @Nullable Object value) {
        return copy(value, declared, new Place(owner, path, 0));
    }

    private @Nullable Object copy(@Nullable Object value, Class<?> declared, Place place) {
        if (value == null || ObjectFields.isValue(value)) {
            return value;
        }
        Object copy = copies.get(value);
        if (copy == null || !declared.isInstance(copy)) {
            if (place.depth() >= MAX_DEPTH) {
                throw refusal(place, "contains itself, or is nested more than " + MAX_DEPTH + " deep", declared);
            }
            copy = place.owner().codec(declared).isPresent()
                    ? throughCodec(value, declared, place)
                    : byParts(value, declared, place);
            copies.put(value, copy);
        }
        return copy;
    }

    @SuppressWarnings("unchecked") // The value is of the codec's class.
    private static Object throughCodec(Object value, Class<?> declared, Place place) {
        var form = new FieldForm.Coded(
                place.path(),
                declared,
                place.owner().codec((Class<Object>) declared).orElseThrow());
        try {
            return Objects.requireNonNull(form.decode(form.encode(value)), "it read null");
        } catch (IOException | RuntimeException e) {
            throw CoreError.INVALID_VALUE.because(
                    "The codec of " + place.name() + " threw " + e, "Fix the codec; nothing was changed.", e);
        }
    }

    private Object byParts(Object value, Class<?> declared, Place place) {
        Class<?> type = value.getClass();
        if (type.isArray()) {
            return copyArray(value, place);
        }
        if (value instanceof List<?> list) {
            List<@Nullable Object> elements = copyAll(list, place);
            if (FROZEN.contains(type) && areSame(list, elements)) {
                return value;
            }
            if (declared.isInstance(elements)) {
                return elements;
            }
        } else if (value instanceof Optional<?> optional) {
            return optional.map(inner -> copy(inner, Object.class, place.inside()))
                    .filter(copy -> !isSame(optional.get(), copy))
                    .<Object>map(Optional::of)
                    .orElse(value);
        } else if (FROZEN.contains(type)) {
            List<?> parts = value instanceof Map<?, ?> map
                    ? Stream.concat(map.keySet().stream(), map.values().stream())
                            .toList()
                    : new ArrayList<>((Set<?>) value);
            if (areSame(parts, copyAll(parts, place))) {
                return value;
            }
        } else if (fields.of(type).closed().isEmpty()) {
            Object copy = copyFields(value, place);
            if (copy != null) {
                return copy;
            }
        }
        throw refusal(
                place,
                "holds a " + type.getTypeName() + ", which may change and which a checkpoint cannot copy",
                declared);
    }

    private Object copyArray(Object array, Place place) {
        Class<?> element = array.getClass().componentType();
        int length = Array.getLength(array);
        Object copy = Array.newInstance(element, length);
        if (array instanceof Object[] objects) {
            for (int i = 0; i < length; i++) {
                Array.set(copy, i, copy(objects[i], element, place.inside()));
            }
        } else {
            System.arraycopy(array, 0, copy, 0, length);
        }
        return copy;
    }

    private List<@Nullable Object> copyAll(List<?> elements, Place place) {
        List<@Nullable Object> all = new ArrayList<>(elements.size());
        for (Object element : elements) {
            all.add(copy(element, element == null ? Object.class : codedClass(element, place), place.inside()));
        }
        return all;
    }

    /** A list does not know the class that its elements were declared with, so any that has a codec will do. */
    private static Class<?> codedClass(Object element, Place place) {
        if (ObjectFields.isValue(element)) {
            return Object.class;
        }
        return ((ValueSpec<?, ?>) place.owner())
                .rules().codecs().keySet().stream()
                        .filter(coded -> coded.isInstance(element))
                        .min(Comparator.comparing((Class<?> coded) -> coded != element.getClass())
                                .thenComparing(Class::getName))
                        .orElse(Object.class);
    }

    /** Returns the object if no part of it can change, a new record of copies, or null if neither will do. */
    private @Nullable Object copyFields(Object value, Place place) {
        List<Field> own = fields.of(value.getClass()).readable();
        if (!own.stream().allMatch(field -> Modifier.isFinal(field.getModifiers()))) {
            return null;
        }
        Map<String, @Nullable Object> parts = new HashMap<>();
        boolean same = true;
        for (Field field : own) {
            Object part = ObjectFields.read(field, value);
            if (value instanceof Record) {
                parts.put(field.getName(), copy(part, field.getType(), place.field(field.getName())));
                same &= isSame(part, parts.get(field.getName()));
            } else if (!isImmutable(part, field.getType(), place)) {
                return null;
            }
        }
        return same ? value : construct(value.getClass(), parts, place);
    }

    /** A codec for a part would not help an object that cannot be rebuilt, so the refusal is left to that object. */
    private boolean isImmutable(@Nullable Object part, Class<?> declared, Place place) {
        try {
            return isSame(part, copy(part, declared, place.inside()));
        } catch (ColonnadeException _) {
            return false;
        }
    }

    private static Object construct(Class<?> type, Map<String, @Nullable Object> parts, Place place) {
        RecordComponent[] components = type.getRecordComponents();
        try {
            Constructor<?> constructor = type.getDeclaredConstructor(
                    Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
            constructor.setAccessible(true);
            return constructor.newInstance(Stream.of(components)
                    .map(component -> parts.get(component.getName()))
                    .toArray());
        } catch (ReflectiveOperationException e) {
            throw CoreError.INVALID_VALUE.because(
                    "The " + type.getSimpleName() + " in " + place.name() + " cannot be built again from its fields: "
                            + e.getCause(),
                    "Keep what is inside a record valid for its constructor; nothing was changed.",
                    e);
        }
    }

    private static boolean areSame(List<?> originals, List<?> copied) {
        return IntStream.range(0, originals.size()).allMatch(i -> isSame(originals.get(i), copied.get(i)));
    }

    @SuppressWarnings("ReferenceEquality") // What cannot change is its own copy.
    private static boolean isSame(@Nullable Object original, @Nullable Object copy) {
        return original == copy;
    }

    private static ColonnadeException refusal(Place place, String problem, Class<?> declared) {
        return CoreError.NO_CODEC.because(
                place.name() + " " + problem + ".",
                "To rewind it, define " + place.owner().name() + " with "
                        + (place.owner() instanceof Resource<?> ? ".copiedBy(...) or " : "") + ".withCodec("
                        + declared.getSimpleName()
                        + ".class, ...). To keep the same object, define it with .notSaved().");
    }
}
