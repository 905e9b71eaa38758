package dev.colonnade.scheduler.graph;

import java.lang.classfile.TypeKind;

/**
 * One value of the neighbour or the link that a {@link Walk} is at.
 *
 * @param cell how it is stored: one of the four kinds of arithmetic, {@code BYTE} or {@code SHORT}
 */
public record Item(Loop loop, Part part, TypeKind cell) {
    /** Which value. Each says what its node's one input is, which is uniform. */
    public enum Part {
        /** The way from a search's centre to the neighbour, along an axis. */
        OFFSET,

        /** A cell of the neighbour's entry, at an offset. */
        CELL,

        /** The slot of the entity at a link's other end, in some lists. */
        OTHER_END,

        /** The row of a link's record, in some lists. */
        RECORD
    }

    /** Returns the bytes of its cell. */
    public int width() {
        return Column.widthOf(cell);
    }
}
