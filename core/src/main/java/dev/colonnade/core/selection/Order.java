package dev.colonnade.core.selection;

import dev.colonnade.core.Field;
import dev.colonnade.core.query.Matcher;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.type.LeafKind;
import java.util.List;

/** An order to visit rows in, other than that of storage. */
public sealed interface Order {
    record Shuffled(long seed) implements Order {}

    /** By the first of some columns. Ties keep the order of storage. */
    record Sorted(FieldColumns columns, LeafKind kind, boolean descending) implements Order {
        /** Returns a cell's bits as a number whose unsigned order is this one. */
        long key(long bits) {
            long key = switch (kind) {
                case FLOAT -> {
                    int canonical = Float.floatToIntBits(Float.intBitsToFloat((int) bits));
                    yield Integer.toUnsignedLong(canonical < 0 ? ~canonical : canonical | Integer.MIN_VALUE);
                }
                case DOUBLE -> {
                    long canonical = Double.doubleToLongBits(Double.longBitsToDouble(bits));
                    yield canonical < 0 ? ~canonical : canonical | Long.MIN_VALUE;
                }
                case BOOLEAN -> bits == 0 ? 0 : 1;
                case ENUM -> bits & 0xFF;
                case CHAR -> bits & 0xFFFF;
                default -> bits + (1L << (kind.width() * Byte.SIZE - 1));
            };
            return descending ? ~key : key;
        }
    }

    /** Returns the order by a field, for a matcher that requires its component. */
    static Order by(Field field, boolean descending, Storage storage, Matcher matcher) {
        return new Sorted(new FieldColumns(storage, matcher, List.of(field)), FieldColumns.kind(field), descending);
    }
}
