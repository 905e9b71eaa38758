package dev.colonnade.core.snapshot.schema;

import dev.colonnade.core.Descriptor;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Query;
import dev.colonnade.core.Relation;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Currency;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Looks inside objects of any class. It keeps what it learns for one pass only, so that it holds no class loader. */
final class ObjectFields {
    private static final Set<Class<?>> VALUE_CLASSES = Set.of(
            String.class,
            Boolean.class,
            Byte.class,
            Short.class,
            Character.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class,
            BigInteger.class,
            BigDecimal.class,
            UUID.class,
            URI.class,
            Locale.class,
            Currency.class,
            Pattern.class,
            OptionalInt.class,
            OptionalLong.class,
            OptionalDouble.class,
            Class.class,
            Entity.class,
            Relation.class);

    /** The instance fields of a class and its superclasses, by whether this module may read them. */
    record Known(List<Field> readable, List<Field> closed) {}

    private final Map<Class<?>, Known> known = new HashMap<>();

    /** Returns whether an object is known never to change, and to hold no other object that matters. */
    static boolean isValue(Object object) {
        return VALUE_CLASSES.contains(object.getClass())
                || object instanceof Enum<?>
                || object instanceof Path
                || object instanceof Charset
                || object instanceof Query
                || object instanceof Descriptor<?>
                || object instanceof dev.colonnade.core.Field
                || object.getClass().getPackageName().equals("java.time");
    }

    static @Nullable Object read(Field field, Object owner) {
        try {
            return field.get(owner);
        } catch (IllegalAccessException e) {
            throw new LinkageError(field + " was opened, and cannot be read", e);
        }
    }

    Known of(Class<?> type) {
        return known.computeIfAbsent(type, ObjectFields::inspect);
    }

    private static Known inspect(Class<?> type) {
        Known fields = new Known(new ArrayList<>(), new ArrayList<>());
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            for (Field field : owner.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())) {
                    (field.trySetAccessible() ? fields.readable() : fields.closed()).add(field);
                }
            }
        }
        return fields;
    }
}
