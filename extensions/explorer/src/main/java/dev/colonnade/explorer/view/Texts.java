package dev.colonnade.explorer.view;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Field;
import java.lang.reflect.Array;
import java.util.Collection;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Values travel as text in both directions, since a browser's numbers hold neither a long nor NaN from JSON. */
public final class Texts {
    static final int LONGEST = 1000;

    private static final Pattern HANDLE = Pattern.compile("(?i)(?:Entity\\[)?(\\d{1,10})v(\\d{1,10})]?");

    private Texts() {}

    public static String of(ColonnadeException refusal) {
        return refusal.detail() + " " + refusal.hint();
    }

    /** Reads a handle as the page or {@link Entity#toString} writes it. */
    public static Entity entity(String text) {
        if (text.strip().equalsIgnoreCase("none")) {
            return Entity.NONE;
        }
        Matcher handle = HANDLE.matcher(text.strip());
        if (handle.matches()) {
            long index = Long.parseLong(handle.group(1));
            long generation = Long.parseLong(handle.group(2));
            if ((index | generation) >>> Integer.SIZE == 0) {
                return Entity.fromLong(generation << Integer.SIZE | index);
            }
        }
        throw CoreError.INVALID_VALUE.because(
                "'" + text + "' is not an entity.", "Write a handle such as 7v1, or none.");
    }

    /** Reads a value of a field's own type. */
    public static Object parse(Field field, String text) {
        Class<?> type = field.type();
        if (type == String.class) {
            return text;
        }
        if (type == Entity.class) {
            return entity(text);
        }
        if (type == boolean.class || type.isEnum()) {
            return choice(field, text.strip());
        }
        if (type == char.class && text.length() == 1) {
            return text.charAt(0);
        }
        try {
            return switch (type.getName()) {
                case "byte" -> Byte.valueOf(text.strip());
                case "short" -> Short.valueOf(text.strip());
                case "int" -> Integer.valueOf(text.strip());
                case "long" -> Long.valueOf(text.strip());
                case "float" -> inRange(field, text, Float.valueOf(text));
                case "double" -> inRange(field, text, Double.valueOf(text));
                case "char" -> throw unfit(field, text, "Write one character.");
                default -> throw unfit(field, text, "Only primitives, enums, entities and strings can be typed.");
            };
        } catch (NumberFormatException _) {
            boolean isDecimal = type == float.class || type == double.class;
            throw unfit(
                    field, text, isDecimal ? "Write a number, such as -1.5." : "Write a whole number in its range.");
        }
    }

    /** Returns a value's text, which ends in an ellipsis after {@link #LONGEST} characters. */
    static String show(@Nullable Object value) {
        String text;
        try {
            text = switch (value) {
                case null -> "null";
                case Entity entity -> handle(entity);
                case Enum<?> constant -> constant.name();
                case Collection<?> items -> list(items.stream());
                case Object array
                when array.getClass().isArray() ->
                    list(IntStream.range(0, Array.getLength(array)).mapToObj(i -> Array.get(array, i)));
                default -> String.valueOf(value.toString());
            };
        } catch (RuntimeException | StackOverflowError e) {
            text = "toString() threw " + e;
        }
        return text.length() > LONGEST ? text.substring(0, LONGEST) + "…" : text;
    }

    /** Returns the values of a boolean or an enum, in order, and none for another field. */
    static List<?> choices(Field field) {
        Class<?> type = field.type();
        return type == boolean.class
                ? List.of(false, true)
                : type.isEnum() ? List.of(type.getEnumConstants()) : List.of();
    }

    private static String handle(Entity entity) {
        return entity.equals(Entity.NONE)
                ? "none"
                : Integer.toUnsignedString(entity.index()) + "v" + Integer.toUnsignedString(entity.generation());
    }

    private static String list(Stream<?> items) {
        // Each item takes at least the two characters that follow it.
        return items.limit(LONGEST / 2 + 1).map(Texts::show).collect(Collectors.joining(", ", "[", "]"));
    }

    private static Object choice(Field field, String text) {
        List<?> choices = choices(field);
        return Stream.concat(
                        choices.stream().filter(choice -> show(choice).equals(text)),
                        choices.stream().filter(choice -> show(choice).equalsIgnoreCase(text)))
                .findFirst()
                .orElseThrow(() -> unfit(field, text, "Write one of " + show(choices) + "."));
    }

    private static Number inRange(Field field, String text, Number value) {
        if (Double.isInfinite(value.doubleValue()) && !text.contains("Infinity")) {
            throw unfit(field, text, "Write a number in its range.");
        }
        return value;
    }

    private static ColonnadeException unfit(Field field, String text, String hint) {
        return CoreError.INVALID_VALUE.because(
                "'" + text + "' does not fit " + field + ", whose type is "
                        + field.type().getSimpleName() + ".",
                hint);
    }
}
