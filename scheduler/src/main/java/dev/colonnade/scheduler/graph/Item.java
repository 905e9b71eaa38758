package dev.colonnade.scheduler.graph;

import java.lang.classfile.TypeKind;

/**
 * One value of the neighbour or the link that a {@link Walk} is at.
 *
 * @param cell how it is stored: one of the four kinds of arithmetic, {@code BYTE} or {@code SHORT}
 */
public record Item(Loop loop, Part part, TypeKind cell) {
    /** Which value. All but the last take a uniform int as their node's input. */
    public enum Part {
        /** The way from a search's centre to the neighbour, along an axis. */
        OFFSET,

        /** A cell of the neighbour's entry, at an offset; or of the link's record, for a leaf. */
        CELL,

        /** The slot of the entity at the link's other end. */
        OTHER_END
    }

    /** Returns the bytes of its cell. */
    public int width() {
        return Column.widthOf(cell);
    }
}
