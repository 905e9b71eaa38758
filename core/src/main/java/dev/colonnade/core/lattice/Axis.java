package dev.colonnade.core.lattice;

/** One axis of a lattice. Offsets from a centre are limited so that they reach each cell at most once. The lattice has memory for {@code held} coordinates from {@code start} on: all, or a shard's window. */
record Axis(int size, boolean wraps, int start, int held) {
    Axis(int size, boolean wraps) {
        this(size, wraps, 0, size);
    }

    /** Returns how far a place is into the window. */
    int inWindow(int place) {
        int moved = place - start;
        return moved + ((moved >> 31) & size);
    }

    int outOfWindow(int index) {
        return shift(start, index);
    }

    /** Returns whether the window has all that is within a radius of a place. */
    boolean holdsAround(int centre, int radius) {
        return held == size
                || (inWindow(centre) + first(centre, radius) >= 0 && inWindow(centre) + last(centre, radius) < held);
    }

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
