package dev.colonnade.core;

/**
 * A place in a {@link Lattice}. It is also the component that tells a cell's entity where it is.
 *
 * @param x the coordinate along the first axis
 * @param y the coordinate along the second axis
 * @param z the coordinate along the third axis, or 0 if there is none
 */
public record Coordinates(int x, int y, int z) {
    /** Creates a place in a lattice of two axes. */
    public Coordinates(int x, int y) {
        this(x, y, 0);
    }
}
