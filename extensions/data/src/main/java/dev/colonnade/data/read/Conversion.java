package dev.colonnade.data.read;

import static dev.colonnade.data.table.Database.literal;

import dev.colonnade.core.Entity;
import dev.colonnade.data.table.Cell;
import dev.colonnade.data.table.CsvText;
import dev.colonnade.data.table.Names;
import java.lang.reflect.Array;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBReadableVector;
import org.jspecify.annotations.Nullable;

/**
 * Turns one column's cells into a target's values. DuckDB's casts round and overflow without a word, so each is guarded by
 * SQL that gives null where the value would change.
 */
final class Conversion {
    /** A number whose mark may set off decimals or thousands. */
    private static final String AMBIGUOUS = "\\s*[-+−]?[1-9]\\d{0,2}[.,]\\d{3}\\s*";

    /** The most rows that DuckDB hands over at once. */
    private static final int VECTOR_ROWS = 2048;

    /** Says why a cell is refused. */
    static final class Refusal extends RuntimeException {
        private static final long serialVersionUID = 1;

        final String advice;

        Refusal(String reason, String advice) {
            super(reason, null, false, false);
            this.advice = advice;
        }
    }

    final Target target;
    /** The values of the current batch. */
    final Object values;

    private final Origin.Opened table;
    private final String cell;
    private final String cellType;
    private final Class<?> type;
    private final boolean rounding;
    private final Function<String, Entity> entities;
    private final Object[] constants;
    /** The row that {@link #read} has come to. */
    int row;

    Conversion(Target target, Origin.Opened table, int column, Settings settings, Function<String, Entity> entities) {
        this.target = target;
        this.table = table;
        this.cell = "c" + column;
        this.cellType = table.types().get(column);
        this.type = target.cell().type();
        this.rounding = settings.rounding;
        this.entities = entities;
        this.values = Array.newInstance(type, VECTOR_ROWS);
        this.constants = type.isEnum() ? type.getEnumConstants() : new Object[0];
    }

    static String brief(String text, int most) {
        return text.length() <= most ? text : text.substring(0, most) + "...";
    }

    /** Returns the SQL for a value that is not checked yet. {@link #checked} finds it under a name. */
    String cast() {
        String text = cell + "::VARCHAR";
        if (target.cell().element() != null) {
            // A null stays null, and what is no list becomes a text that is none either.
            return "CASE WHEN %1$s IS NOT NULL THEN coalesce(array_to_string(list_transform(TRY_CAST(%1$s AS VARCHAR[]), lambda x: coalesce(hex(x), '-') || ';'), ''), '?') END"
                    .formatted(cell);
        }
        if (type.isEnum()) {
            return "enum_code(TRY_CAST(" + text + " AS " + target.cell().sqlType() + "))::SMALLINT";
        }
        if (type == String.class || Cell.boxed(type) == Character.class) {
            return table.isCsv() ? CsvText.unescape(cell) : text;
        }
        if (!type.isPrimitive()) {
            return type == Entity.class && table.isCsv()
                    ? CsvText.unescape(cell)
                    : Number.class.isAssignableFrom(type) ? number() : text;
        }
        if (isTyped()) {
            return type == float.class && cellType.equals("DOUBLE")
                    ? cell
                    : "TRY_CAST(" + cell + " AS " + target.cell().sqlType() + ")";
        }
        return "TRY_CAST(" + (type == boolean.class ? "trim(" + text + ")" : number()) + " AS " + castType() + ")";
    }

    /** Returns the SQL for the value, which is null if a primitive or an enum is refused. */
    String checked(String value) {
        if (type.isEnum()) {
            List<String> loose = Cell.labels(type).stream().map(Names::loose).toList();
            String labels = loose.stream()
                    .map(label -> Collections.frequency(loose, label) > 1 || label.isEmpty() ? "NULL" : literal(label))
                    .collect(Collectors.joining(", "));
            String plain = "nullif(replace(replace(replace(lower(trim(" + cell
                    + "::VARCHAR)), ' ', ''), '_', ''), '-', ''), '')";
            return "coalesce(" + value + ", CASE WHEN " + cell + "::VARCHAR <> '' THEN (list_position([" + labels
                    + "]::VARCHAR[], coalesce(" + plain + ", '?')) - 1)::SMALLINT END)";
        }
        if (!type.isPrimitive() || type == char.class || type == boolean.class || isTyped()) {
            return value;
        }
        // The common cells leave by the first branch. A minus sign from a word processor leaves by the last.
        String text = "replace(" + number() + ", '−', '-')";
        String again = "TRY_CAST(" + text + " AS " + castType() + ")";
        String whole = "regexp_full_match(" + text + ", '\\s*[-+]?\\d+(\\.0*)?\\s*')";
        if (type == float.class || type == double.class) {
            return ("CASE WHEN abs(%1$s) BETWEEN 5e-324 AND 9e15 OR %2$s::VARCHAR IN ('0', '0.0') THEN %1$s"
                            + " WHEN %3$s = 0 AND regexp_matches(%4$s, '^[^eE]*[1-9]') THEN NULL"
                            + " WHEN isinf(%3$s) AND regexp_matches(%4$s, '\\d') THEN NULL"
                            + " WHEN %5$s AND regexp_full_match(%4$s, '\\s*[-+]?\\d+\\s*') AND TRY_CAST(%4$s AS HUGEINT) <> TRY_CAST(%3$s AS HUGEINT) THEN NULL"
                            + " ELSE %3$s END")
                    .formatted(value, cell, again, text, !rounding);
        }
        return ("CASE WHEN %1$s::VARCHAR = %2$s::VARCHAR THEN %1$s WHEN %5$s THEN %3$s"
                        + " WHEN regexp_matches(%4$s, '[eE]') AND abs(%3$s::DOUBLE) < 9e15 AND TRY_CAST(%4$s AS DOUBLE) = %3$s THEN %3$s END")
                .formatted(value, cell, again, text, whole);
    }

    /** Returns the SQL for what stands in the place of a value that a row lacks. */
    String placeholder() {
        return type.isPrimitive() || type.isEnum() ? "'0'" : "NULL";
    }

    /** Converts the cells of a vector between two rows, into the start of the values. */
    void read(DuckDBReadableVector cells, int from, int to) {
        if (type.isEnum() || (type.isPrimitive() && type != char.class)) {
            for (row = from; row < to; row++) {
                if (cells.isNull(row)) {
                    throw mismatch();
                }
            }
        }
        row = from;
        switch (values) {
            case float[] out
            when cells.getType() == DuckDBColumnType.DOUBLE -> {
                for (; row < to; row++) {
                    out[row - from] = Floats.narrow(cells.getDouble(row), rounding);
                }
            }
            case float[] out -> {
                for (int i = from; i < to; i++) {
                    out[i - from] = cells.getFloat(i);
                }
            }
            case double[] out -> {
                for (int i = from; i < to; i++) {
                    out[i - from] = cells.getDouble(i);
                }
            }
            case long[] out -> {
                for (int i = from; i < to; i++) {
                    out[i - from] = cells.getLong(i);
                }
            }
            case int[] out -> {
                for (int i = from; i < to; i++) {
                    out[i - from] = cells.getInt(i);
                }
            }
            case short[] out -> {
                for (int i = from; i < to; i++) {
                    out[i - from] = cells.getShort(i);
                }
            }
            case byte[] out -> {
                for (int i = from; i < to; i++) {
                    out[i - from] = cells.getByte(i);
                }
            }
            case boolean[] out -> {
                for (int i = from; i < to; i++) {
                    out[i - from] = cells.getBoolean(i);
                }
            }
            case Object[] out
            when type.isEnum() -> {
                for (int i = from; i < to; i++) {
                    out[i - from] = constants[cells.getShort(i)];
                }
            }
            default -> {
                for (; row < to; row++) {
                    Array.set(values, row - from, reference(cells.getString(row)));
                }
            }
        }
    }

    /** Returns whether the column's type leaves no text to parse, and DuckDB's cast of it is exact or fails. */
    private boolean isTyped() {
        if (type == float.class || type == double.class) {
            return cellType.equals("FLOAT") || cellType.equals("DOUBLE");
        }
        return type == boolean.class
                ? cellType.equals("BOOLEAN")
                : cellType.matches("U?(TINYINT|SMALLINT|INTEGER|BIGINT|HUGEINT)");
    }

    private String castType() {
        return type == float.class ? "DOUBLE" : target.cell().sqlType();
    }

    /** Returns the SQL for a number's text with a decimal point. One that is ambiguous becomes no number. */
    private String number() {
        String text = cell + "::VARCHAR";
        Character mark = table.decimalMark();
        if (!cellType.equals("VARCHAR") || Objects.equals(mark, '.')) {
            return text;
        }
        String doubtful =
                mark == null ? "regexp_full_match(" + text + ", '" + AMBIGUOUS + "')" : "contains(" + text + ", '.')";
        return "CASE WHEN " + doubtful + " THEN '?' ELSE replace(" + text + ", ',', '.') END";
    }

    private @Nullable Object reference(@Nullable String text) {
        if (type == Entity.class && target.kind() != Target.Kind.END && (text == null || text.isBlank())) {
            return Entity.NONE;
        }
        if (text == null) {
            if (type == Entity.class || type == char.class) {
                throw mismatch();
            }
            return null;
        }
        Class<?> element = target.cell().element();
        if (element == null) {
            return scalar(type, text);
        }
        if (text.equals("?")) {
            throw mismatch();
        }
        String[] parts = text.split(";", -1);
        Object array = Array.newInstance(element, parts.length - 1);
        for (int i = 0; i < parts.length - 1; i++) {
            if (!parts[i].equals("-")) {
                Array.set(
                        array,
                        i,
                        scalar(element, new String(HexFormat.of().parseHex(parts[i]), StandardCharsets.UTF_8)));
            } else if (element.isPrimitive()) {
                throw mismatch();
            }
        }
        return type == List.class ? Collections.unmodifiableList(Arrays.asList((Object[]) array)) : array;
    }

    private Object scalar(Class<?> scalar, String text) {
        return scalar == Entity.class
                ? entities.apply(text)
                : Texts.parse(scalar, text, rounding).orElseThrow(this::mismatch);
    }

    private Refusal mismatch() {
        if (type.isEnum()) {
            return new Refusal("is none of " + brief(Cell.labels(type).toString(), 400), "Correct the cell.");
        }
        String name = type == Entity.class ? "id" : type.getSimpleName();
        if (!Number.class.isAssignableFrom(Cell.boxed(type))) {
            return new Refusal(
                    "is no " + name + (type == LocalDate.class ? " in the form 2024-12-31" : ""), "Correct the cell.");
        }
        Character mark = table.decimalMark();
        return new Refusal(
                "is no " + name + ", or none that fits unchanged",
                "Write a plain number, without units or separators of thousands. "
                        + (mark == null
                                ? "In this file, 1.234 and 1,234 are ambiguous: give the decimal mark."
                                : "The decimal mark is taken to be '" + mark + "'; if that is wrong, give it."));
    }
}
