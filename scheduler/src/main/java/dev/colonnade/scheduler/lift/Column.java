package dev.colonnade.scheduler.lift;

import java.lang.classfile.TypeKind;

/**
 * A column of a chunk.
 *
 * @param index its place among a kernel's offsets
 * @param cell how a row is stored: one of the four kinds of arithmetic, {@code BYTE} or {@code SHORT}
 */
public record Column(int index, TypeKind cell) {
    /** Returns the bytes per row. */
    public int width() {
        return widthOf(cell);
    }

    /** Returns the bytes that a value of a kind takes. */
    public static int widthOf(TypeKind kind) {
        return switch (kind) {
            case BYTE, BOOLEAN -> 1;
            case SHORT, CHAR -> 2;
            case LONG, DOUBLE -> 8;
            default -> 4;
        };
    }
}
