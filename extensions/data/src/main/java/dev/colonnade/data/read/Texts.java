package dev.colonnade.data.read;

import dev.colonnade.data.table.Cell;
import dev.colonnade.data.table.Names;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Converts the values that the driver passes only as text: references, ids and the elements of lists. */
final class Texts {
    private Texts() {}

    /** Returns a value of a type, or of its box, or nothing if the text is none. */
    static Optional<Object> parse(Class<?> type, String text, boolean rounding) {
        if (type.isEnum()) {
            List<String> labels = Cell.labels(type);
            List<String> loose = labels.stream().map(Names::loose).toList();
            int index = Collections.frequency(loose, Names.loose(text)) == 1
                    ? loose.indexOf(Names.loose(text))
                    : labels.indexOf(text);
            return index < 0 ? Optional.empty() : Optional.of(type.getEnumConstants()[index]);
        }
        String plain = text.strip();
        try {
            return Optional.ofNullable(
                    switch (Cell.boxed(type).getSimpleName()) {
                        case "String" -> text;
                        case "Character" -> text.length() == 1 ? text.charAt(0) : null;
                        case "Boolean" ->
                            plain.matches("(?i)true|t|yes|y|1")
                                    ? Boolean.TRUE
                                    : plain.matches("(?i)false|f|no|n|0") ? Boolean.FALSE : null;
                        case "Byte" -> new BigDecimal(plain).byteValueExact();
                        case "Short" -> new BigDecimal(plain).shortValueExact();
                        case "Integer" -> new BigDecimal(plain).intValueExact();
                        case "Long" -> new BigDecimal(plain).longValueExact();
                        case "Float" -> Floats.narrow(toDouble(plain, rounding), rounding);
                        case "Double" -> toDouble(plain, rounding);
                        case "UUID" -> plain.length() == 36 ? UUID.fromString(plain) : null;
                        case "LocalDate" -> LocalDate.parse(plain);
                        default -> null;
                    });
        } catch (IllegalArgumentException | ArithmeticException | DateTimeException _) {
            return Optional.empty();
        }
    }

    private static double toDouble(String text, boolean rounding) {
        if (text.matches("(?i)[-+]?(nan|inf|infinity)")) {
            return text.matches("(?i).?nan")
                    ? Double.NaN
                    : text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        }
        var exact = new BigDecimal(text);
        double number = Double.parseDouble(text);
        if (Double.isInfinite(number)
                || (number == 0 && exact.signum() != 0)
                || (!rounding && text.matches("[-+]?\\d+") && new BigDecimal(number).compareTo(exact) != 0)) {
            throw new ArithmeticException();
        }
        return number;
    }
}
