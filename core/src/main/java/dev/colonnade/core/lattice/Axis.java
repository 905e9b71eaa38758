package dev.colonnade.core.lattice;

/** One axis of a lattice. Offsets from a centre are limited so that they reach each cell at most once. */
record Axis(int size, boolean wraps) {
    boolean contains(int coordinate) {
        return wraps || (coordinate >= 0 && coordinate < size);
    }

    /** Returns a coordinate from 0 up to the size, or -1 if it is out of bounds. */
    int place(int coordinate) {
        if (coordinate >= 0 && coordinate < size) {
            return coordinate;
        }
        return wraps ? Math.floorMod(coordinate, size) : -1;
    }

    /** Returns whether so many cells from a coordinate on lie within the axis, without wrapping. */
    boolean holds(int from, int cells) {
        return (from | (size - from - cells)) >= 0;
    }

    /** Returns the least offset within a radius. */
    int first(int centre, int radius) {
        return -Math.min(radius, wraps ? (size - 1) >> 1 : centre);
    }

    /** Returns the greatest offset within a radius. */
    int last(int centre, int radius) {
        return Math.min(radius, wraps ? size >> 1 : size - 1 - centre);
    }

    /** Returns the coordinate at an offset from {@link #first} to {@link #last}. */
    int shift(int centre, int offset) {
        int moved = centre + offset;
        moved += (moved >> 31) & size;
        return moved - (((size - 1 - moved) >> 31) & size);
    }
}
