package dev.colonnade.explorer.view;

import dev.colonnade.core.Field;
import dev.colonnade.core.ReferenceField;
import dev.colonnade.core.Rows;
import java.util.function.Predicate;

/** Tests a field against a value that a user typed. */
interface Comparison {
    /** Moves those of the first {@code count} row numbers that pass to the front, and returns how many did. */
    int narrow(Rows rows, int[] chosen, int count);

    static Comparison of(Field field, String test, String text) {
        if (field instanceof ReferenceField<?>) {
            return switch (test) {
                case "=" -> ofText(field, text::equals);
                case "!=" -> ofText(field, Predicate.not(text::equals));
                case "contains" -> ofText(field, value -> value.contains(text));
                default -> throw Names.unknown("test of a reference", test);
            };
        }
        FieldReader reader = new FieldReader(field);
        long key = FieldReader.keyOf(Texts.parse(field, text));
        // NaN's key lies above infinity's, but NaN is not greater than anything.
        long greatest = reader.isDecimal() ? FieldReader.keyOf(Double.POSITIVE_INFINITY) : Long.MAX_VALUE;
        return switch (test) {
            case "=" -> ofKeys(reader, key, key, true);
            case "!=" -> ofKeys(reader, key, key, false);
            case "<" -> ofKeys(reader, key, Long.MAX_VALUE, false);
            case "<=" -> ofKeys(reader, Long.MIN_VALUE, key, true);
            case ">" -> key == Long.MAX_VALUE ? (_, _, _) -> 0 : ofKeys(reader, key + 1, greatest, true);
            case ">=" -> ofKeys(reader, key, greatest, true);
            default -> throw Names.unknown("test of a value", test);
        };
    }

    private static Comparison ofKeys(FieldReader reader, long least, long greatest, boolean inside) {
        return (rows, chosen, count) -> {
            long[] keys = reader.keys(rows);
            int kept = 0;
            for (int i = 0; i < count; i++) {
                int row = chosen[i];
                chosen[kept] = row;
                kept += (keys[row] >= least && keys[row] <= greatest) == inside ? 1 : 0;
            }
            return kept;
        };
    }

    private static Comparison ofText(Field field, Predicate<String> test) {
        FieldReader reader = new FieldReader(field);
        return (rows, chosen, count) -> {
            Object[] values = reader.references(rows);
            int kept = 0;
            for (int i = 0; i < count; i++) {
                Object value = values[chosen[i]];
                if (test.test(value instanceof String whole ? whole : Texts.show(value))) {
                    chosen[kept++] = chosen[i];
                }
            }
            return kept;
        };
    }
}
