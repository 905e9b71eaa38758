package dev.colonnade.core.snapshot.format;

import dev.colonnade.core.Entity;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a stored field holds. */
public enum StoredKind {
    BOOLEAN(0, 1),
    BYTE(1, 1),
    SHORT(2, 2),
    CHAR(3, 2),
    INT(4, 4),
    LONG(5, 8),
    FLOAT(6, 4),
    DOUBLE(7, 8),
    ENUM(8, 1),
    ENTITY(9, 8),
    STRING(10, 0),
    /** What a codec wrote. */
    BYTES(11, 0),
    /** An array of primitives. */
    ARRAY(12, 0),
    /** A list, or an array of objects. */
    LIST(13, 0);

    final int code;

    /** The bytes per value, or 0 if each has a length of its own. */
    public final int width;

    StoredKind(int code, int width) {
        this.code = code;
        this.width = width;
    }

    static StoredKind read(BlockReader in) {
        int code = in.readByte();
        return Stream.of(values())
                .filter(kind -> kind.code == code && (in.version() > 1 || code <= BYTES.code))
                .findFirst()
                .orElseThrow(() -> in.damaged("no field has the kind " + code));
    }

    /** Returns the primitive type of this kind, or null if it is none. */
    public @Nullable Class<?> primitive() {
        return switch (this) {
            case BOOLEAN -> boolean.class;
            case BYTE -> byte.class;
            case SHORT -> short.class;
            case CHAR -> char.class;
            case INT -> int.class;
            case LONG -> long.class;
            case FLOAT -> float.class;
            case DOUBLE -> double.class;
            default -> null;
        };
    }

    /** Returns the cell for a value of this kind, or for a number that widens to it. Null is zero. */
    @SuppressWarnings("EnumOrdinal") // The ordinal is what a cell stores.
    public long bits(@Nullable Object value) {
        return switch (value) {
            case Boolean flag -> flag ? 1 : 0;
            case Character character -> bits((int) character);
            case Enum<?> constant -> constant.ordinal();
            case Entity entity -> entity.toLong();
            case Number number when this == FLOAT -> Float.floatToRawIntBits(number.floatValue());
            case Number number when this == DOUBLE -> Double.doubleToRawLongBits(number.doubleValue());
            case Number number -> number.longValue();
            case null, default -> 0;
        };
    }

    /** Returns the boxed primitive or the entity in a cell of this kind, and null for any other kind. */
    public @Nullable Object box(long bits) {
        return switch (this) {
            case BOOLEAN -> bits != 0;
            case BYTE -> (byte) bits;
            case SHORT -> (short) bits;
            case CHAR -> (char) bits;
            case INT -> (int) bits;
            case LONG -> bits;
            case FLOAT -> Float.intBitsToFloat((int) bits);
            case DOUBLE -> Double.longBitsToDouble(bits);
            case ENTITY -> Entity.fromLong(bits);
            default -> null;
        };
    }

    /** Returns whether another kind of number holds every value of this one exactly. */
    public boolean widensTo(StoredKind wider) {
        return switch (wider) {
            case SHORT -> this == BYTE;
            case INT -> this == BYTE || this == SHORT || this == CHAR;
            case FLOAT -> this == BYTE || this == SHORT;
            case LONG -> this == INT || widensTo(INT);
            case DOUBLE -> this == FLOAT || widensTo(LONG);
            default -> false;
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
