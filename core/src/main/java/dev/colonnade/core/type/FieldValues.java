package dev.colonnade.core.type;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Builds values from their boxed leaves, and takes them apart. */
public final class FieldValues {
    private FieldValues() {}

    /** Returns a value's leaves, in a list that may be changed. */
    static List<@Nullable Object> split(Layout layout, Object value) {
        if (!layout.type().isInstance(Objects.requireNonNull(value, "component"))) {
            throw CoreError.INVALID_ARGUMENT.because(
                    value + " is not a " + layout.type().getSimpleName() + ".", "Pass a value of the described type.");
        }
        List<@Nullable Object> leaves = new ArrayList<>();
        split(layout, layout.root(), value, leaves);
        return leaves;
    }

    static Object build(Layout layout, List<? extends @Nullable Object> leaves) {
        if (leaves.size() != layout.leaves().size()) {
            throw CoreError.INVALID_ARGUMENT.because(
                    layout.type().getSimpleName() + " was given " + leaves.size() + " values.",
                    "Give one for each of " + Fields.of(layout) + ".");
        }
        return Objects.requireNonNull(build(layout, layout.root(), leaves));
    }

    /** Returns a value as a leaf's own type, or throws. A number changes its type only if that loses nothing. */
    public static @Nullable Object convert(Layout layout, int position, @Nullable Object value) {
        Leaf leaf = layout.leaves().get(position);
        if (value == null ? leaf.kind() == LeafKind.REFERENCE : boxed(leaf).isInstance(value)) {
            return value;
        }
        Number converted = value instanceof Number number ? narrow(number, leaf.kind()) : null;
        if (value instanceof Number number && converted != null && isSame(number, converted)) {
            return converted;
        }
        throw CoreError.INVALID_VALUE.because(
                new Fields.Place(layout, position) + " cannot hold "
                        + (value == null ? "null" : "the " + value.getClass().getSimpleName() + " " + value) + ".",
                "Give a value of the type " + leaf.type().getSimpleName() + ". No number is rounded.");
    }

    /** Says why the user's code refused a value. */
    public static String reason(Throwable failure) {
        return failure instanceof ColonnadeException known ? known.detail() : failure.toString();
    }

    private static void split(Layout layout, Part part, @Nullable Object value, List<@Nullable Object> leaves) {
        if (!(part instanceof Part.Nested record)) {
            leaves.add(value);
            return;
        }
        Object holder = RowCodec.present(value, layout.type().getSimpleName() + "." + record.path());
        for (int i = 0; i < record.fields().size(); i++) {
            split(layout, record.fields().get(i), record.handles().boxedMember(holder, i), leaves);
        }
    }

    private static @Nullable Object build(Layout layout, Part part, List<? extends @Nullable Object> leaves) {
        return switch (part) {
            case Part.Cell(int leaf) -> convert(layout, leaf, leaves.get(leaf));
            case Part.Nested record -> {
                List<@Nullable Object> arguments = new ArrayList<>();
                record.fields().forEach(field -> arguments.add(build(layout, field, leaves)));
                try {
                    yield record.handles().build(arguments);
                } catch (RuntimeException | AssertionError e) {
                    throw CoreError.INVALID_VALUE.because(
                            "The constructor of " + record.handles().type().getSimpleName() + " refuses " + arguments
                                    + ": " + reason(e),
                            "Correct the value; nothing was changed.",
                            e);
                }
            }
        };
    }

    private static Class<?> boxed(Leaf leaf) {
        return switch (leaf.kind()) {
            case BOOLEAN -> Boolean.class;
            case BYTE -> Byte.class;
            case SHORT -> Short.class;
            case CHAR -> Character.class;
            case INT -> Integer.class;
            case LONG -> Long.class;
            case FLOAT -> Float.class;
            case DOUBLE -> Double.class;
            case ENUM, ENTITY, REFERENCE -> leaf.type();
        };
    }

    private static @Nullable Number narrow(Number number, LeafKind kind) {
        return switch (kind) {
            case BYTE -> Byte.valueOf(number.byteValue());
            case SHORT -> Short.valueOf(number.shortValue());
            case INT -> Integer.valueOf(number.intValue());
            case LONG -> Long.valueOf(number.longValue());
            case FLOAT -> Float.valueOf(number.floatValue());
            case DOUBLE -> Double.valueOf(number.doubleValue());
            default -> null;
        };
    }

    private static boolean isSame(Number given, Number converted) {
        if (isFloating(given) && isFloating(converted)) {
            return Double.compare(given.doubleValue(), converted.doubleValue()) == 0;
        }
        if (isWhole(given) && isWhole(converted)) {
            return given.longValue() == converted.longValue();
        }
        BigDecimal before = exact(given);
        BigDecimal after = exact(converted);
        return before != null && after != null && before.compareTo(after) == 0;
    }

    private static @Nullable BigDecimal exact(Number number) {
        if (isFloating(number)) {
            return Double.isFinite(number.doubleValue()) ? new BigDecimal(number.doubleValue()) : null;
        }
        return switch (number) {
            case BigDecimal decimal -> decimal;
            case BigInteger integer -> new BigDecimal(integer);
            default -> isWhole(number) ? BigDecimal.valueOf(number.longValue()) : null;
        };
    }

    private static boolean isFloating(Number number) {
        return number instanceof Float || number instanceof Double;
    }

    private static boolean isWhole(Number number) {
        return number instanceof Integer || number instanceof Long || number instanceof Short || number instanceof Byte;
    }
}
