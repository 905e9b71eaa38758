package dev.colonnade.core.lattice;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.Coordinates;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.storage.ShardRegion;

/** A lattice's axes. Cells are numbered along x first. With two axes, z is one bounded cell deep. */
record LatticeShape(int axes, Axis x, Axis y, Axis z) {
    /** Returns the number of cells that the lattice has memory for. */
    int cells() {
        return x.size() * y.held() * z.held();
    }

    /** Returns the number of the cell at any coordinates, or -1 if they are out of bounds. */
    int find(int atX, int atY, int atZ) {
        int placeX = x.place(atX);
        int placeY = y.place(atY);
        int placeZ = z.place(atZ);
        int number = number(placeX, placeY, placeZ);
        return (placeX | placeY | placeZ | (cells() - 1 - number)) < 0 ? -1 : number;
    }

    /** As {@link #find}, for so many coordinates from a user, and throws unless they name a cell. */
    int require(int given, int atX, int atY, int atZ) {
        checkAxes(given);
        int number = find(atX, atY, atZ);
        if (number < 0) {
            throw outside(atX, atY, atZ);
        }
        return number;
    }

    /** Returns the number of the cell at coordinates that are inside the lattice. */
    int number(int atX, int atY, int atZ) {
        return (z.inWindow(atZ) * y.size() + y.inWindow(atY)) * x.size() + atX;
    }

    Coordinates coordinates(int number) {
        int line = number / x.size();
        int atZ = axes == 2 ? 0 : line / y.size();
        return new Coordinates(number - line * x.size(), y.outOfWindow(line - atZ * y.size()), z.outOfWindow(atZ));
    }

    void checkAxes(int given) {
        if (given != axes) {
            throw wrongAxes(given);
        }
    }

    ColonnadeException outside(int atX, int atY, int atZ) {
        if (x.contains(atX) && y.contains(atY) && z.contains(atZ)) {
            return ShardRegion.refusal(
                    "reach past its halo, at or around " + describe(new Coordinates(atX, atY, atZ)),
                    "Widen the halo to the furthest move in a step plus the widest radius.");
        }
        return CoreError.INVALID_ARGUMENT.because(
                describe(new Coordinates(atX, atY, atZ)) + " is outside the lattice of " + this + " cells.",
                "Ask contains first, or make the axis a wrappedAxis.");
    }

    String describe(Coordinates cell) {
        return "(" + cell.x() + ", " + cell.y() + (axes == 2 && cell.z() == 0 ? "" : ", " + cell.z()) + ")";
    }

    @Override
    public String toString() {
        return x.size() + " by " + y.size() + (axes == 2 ? "" : " by " + z.size());
    }

    private ColonnadeException wrongAxes(int given) {
        return CoreError.INVALID_ARGUMENT.because(
                "A lattice of " + axes + " axes was given " + given + " coordinates.", "Give one for each axis.");
    }
}
