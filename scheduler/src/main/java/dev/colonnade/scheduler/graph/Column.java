package dev.colonnade.scheduler.graph;

import java.lang.classfile.TypeKind;
import org.jspecify.annotations.Nullable;

/**
 * A column of a chunk.
 *
 * @param index its place among a kernel's offsets
 * @param cell how a row is stored: one of the four kinds of arithmetic, {@code BYTE}, {@code SHORT} or a reference
 * @param indirect whether it belongs to a sparse or optional component, and so may not be in the row's chunk
 */
public record Column(int index, TypeKind cell, boolean indirect) {
    /** The entities' slots, which every chunk has. */
    public static final Column SLOTS = new Column(0, TypeKind.INT, false);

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

    // Written out because lifting runs before the JIT has, and the generated methods are slow to link.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Column column && column.index == index;
    }

    @Override
    public int hashCode() {
        return index;
    }
}
