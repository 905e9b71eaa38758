package dev.colonnade.core.type;

import dev.colonnade.core.Entity;
import java.util.Locale;

/** How a leaf field is stored. */
public enum LeafKind {
    BOOLEAN(byte.class, 1),
    BYTE(byte.class, 1),
    SHORT(short.class, 2),
    CHAR(char.class, 2),
    INT(int.class, 4),
    LONG(long.class, 8),
    FLOAT(float.class, 4),
    DOUBLE(double.class, 8),
    ENUM(byte.class, 1),
    ENTITY(long.class, 8),
    REFERENCE(Object.class, 0);

    private final Class<?> carrier;
    private final int width;

    LeafKind(Class<?> carrier, int width) {
        this.carrier = carrier;
        this.width = width;
    }

    public static LeafKind of(Class<?> type) {
        if (type.isPrimitive()) {
            return valueOf(type.getName().toUpperCase(Locale.ROOT));
        }
        return type.isEnum() ? ENUM : type == Entity.class ? ENTITY : REFERENCE;
    }

    /** Returns the Java type of a stored cell. */
    public Class<?> carrier() {
        return carrier;
    }

    /** Returns the off-heap bytes per row: none for a reference, which lives in a heap array. */
    public int width() {
        return width;
    }

    /** Returns the size in {@link PackedValues}. */
    public int words() {
        return width == Long.BYTES ? 2 : 1;
    }

    /** Compares two cells as {@code Raw.getBits} reads them, with all NaNs alike. */
    public boolean sameValue(long a, long b) {
        return a == b
                || (this == FLOAT
                        && Float.isNaN(Float.intBitsToFloat((int) a))
                        && Float.isNaN(Float.intBitsToFloat((int) b)))
                || (this == DOUBLE
                        && Double.isNaN(Double.longBitsToDouble(a))
                        && Double.isNaN(Double.longBitsToDouble(b)))
                || (this == BOOLEAN && a != 0 && b != 0);
    }
}
