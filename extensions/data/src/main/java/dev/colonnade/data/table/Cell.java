package dev.colonnade.data.table;

import dev.colonnade.core.Entity;
import dev.colonnade.core.Field;
import dev.colonnade.data.DataError;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a column holds: a Java type and, for a list or an array, that of its elements. The driver passes only numbers and
 * text, so an enum travels as its ordinal, an entity as its bits, and any other reference as text. A list's text has, for
 * each element, its text in hexadecimal, or {@code -} for null, and then a semicolon.
 */
public record Cell(Class<?> type, @Nullable Class<?> element) {
    private static final Map<Class<?>, String> SQL_TYPES = Map.ofEntries(
            Map.entry(Boolean.class, "BOOLEAN"),
            Map.entry(Byte.class, "TINYINT"),
            Map.entry(Short.class, "SMALLINT"),
            Map.entry(Integer.class, "INTEGER"),
            Map.entry(Long.class, "BIGINT"),
            Map.entry(Float.class, "FLOAT"),
            Map.entry(Double.class, "DOUBLE"),
            Map.entry(Character.class, "VARCHAR"),
            Map.entry(String.class, "VARCHAR"),
            Map.entry(Entity.class, "BIGINT"),
            Map.entry(UUID.class, "UUID"),
            Map.entry(LocalDate.class, "DATE"));

    /** Returns what a field's column holds, if there can be one. */
    public static Optional<Cell> of(Field field) {
        Class<?> type = field.type();
        Class<?> element = type == List.class ? elementOf(field) : type.getComponentType();
        Class<?> scalar = element == null ? type : element;
        return scalar.isEnum() || SQL_TYPES.containsKey(boxed(scalar))
                ? Optional.of(new Cell(type, element))
                : Optional.empty();
    }

    public static Cell require(Field field) {
        return of(field)
                .orElseThrow(
                        () -> DataError.UNSUPPORTED_FIELD.because(
                                "No column can hold " + field + ", a "
                                        + field.type().getSimpleName() + ".",
                                "Leave its component out. Columns hold primitives and their boxes, enums, entities, strings, UUIDs, local dates, and lists and arrays of those."));
    }

    public static Class<?> boxed(Class<?> type) {
        return MethodType.methodType(type).wrap().returnType();
    }

    public static List<String> labels(Class<?> enumType) {
        return Arrays.stream(enumType.getEnumConstants())
                .map(constant -> ((Enum<?>) constant).name())
                .toList();
    }

    /** Returns the type of a value, or of a list's elements. */
    public Class<?> scalar() {
        return element == null ? type : element;
    }

    public String sqlType() {
        String scalar = scalar().isEnum()
                ? "ENUM(" + quotedLabels() + ")"
                : Objects.requireNonNull(SQL_TYPES.get(boxed(scalar())));
        return element == null ? scalar : scalar + "[]";
    }

    /** Returns the SQL type in which values travel. */
    String encodedType() {
        return type.isEnum() ? "SMALLINT" : type.isPrimitive() || type == Entity.class ? sqlType() : "VARCHAR";
    }

    String decodeInSql(String encoded) {
        if (type.isEnum()) {
            return "([" + quotedLabels() + "]::" + sqlType() + "[])[" + encoded + " + 1]";
        }
        String value = element == null
                ? encoded
                : "list_transform(string_split(" + encoded
                        + ", ';')[:-2], lambda x: CASE WHEN x <> '-' THEN decode(unhex(x)) END)";
        return value + "::" + sqlType();
    }

    @SuppressWarnings("EnumOrdinal") // The labels are listed in that order.
    Object encode(String column, Object array, int rows) {
        if (type.isPrimitive() && type != char.class) {
            return array;
        }
        if (array instanceof Enum<?>[] constants) {
            short[] ordinals = new short[rows];
            for (int row = 0; row < rows; row++) {
                ordinals[row] = constants[row] == null ? 0 : (short) constants[row].ordinal();
            }
            return ordinals;
        }
        if (array instanceof long[]) {
            // Entities that were read as their bits.
            return array;
        }
        if (array instanceof Entity[] entities) {
            long[] bits = new long[rows];
            Arrays.setAll(bits, row -> entities[row] == null ? 0 : entities[row].toLong());
            return bits;
        }
        @Nullable String[] texts = new @Nullable String[rows];
        for (int row = 0; row < rows; row++) {
            Object value = array instanceof Object[] objects ? objects[row] : Array.get(array, row);
            texts[row] = value == null ? null : element == null ? text(column, value) : listText(column, value);
        }
        return texts;
    }

    private String quotedLabels() {
        return labels(scalar()).stream().map(Database::literal).collect(Collectors.joining(", "));
    }

    private static String listText(String column, Object list) {
        Object array = list instanceof List<?> elements ? elements.toArray() : list;
        var joined = new StringBuilder();
        for (int i = 0; i < Array.getLength(array); i++) {
            Object value = Array.get(array, i);
            joined.append(
                            value == null
                                    ? "-"
                                    : HexFormat.of()
                                            .formatHex(text(column, value).getBytes(StandardCharsets.UTF_8)))
                    .append(';');
        }
        return joined.toString();
    }

    private static String text(String column, Object value) {
        String text = switch (value) {
            case Enum<?> constant -> constant.name();
            case Entity entity -> Long.toString(entity.toLong());
            default -> value.toString();
        };
        for (int i = 0; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
            if (Character.getType(text.codePointAt(i)) == Character.SURROGATE) {
                throw DataError.BAD_VALUE.because(
                        "A text in the column '" + column + "' has half of a surrogate pair at index " + i
                                + ", which UTF-8 cannot hold.",
                        "Cut texts between code points.");
            }
        }
        return text;
    }

    private static Class<?> elementOf(Field field) {
        Class<?> owner = field.component();
        Class<?> element = Object.class;
        for (String name : field.path().split("\\.", -1)) {
            RecordComponent member = Arrays.stream(owner.getRecordComponents())
                    .filter(each -> each.getName().equals(name))
                    .findFirst()
                    .orElseThrow();
            owner = member.getType();
            element = member.getGenericType() instanceof ParameterizedType generic
                            && generic.getActualTypeArguments()[0] instanceof Class<?> plain
                    ? plain
                    : Object.class;
        }
        return element;
    }
}
