package dev.colonnade.core.snapshot.format;

import java.util.Locale;
import java.util.stream.Stream;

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
    BYTES(11, 0);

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
                .filter(kind -> kind.code == code)
                .findFirst()
                .orElseThrow(() -> in.damaged("no field has the kind " + code));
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
