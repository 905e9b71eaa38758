package dev.colonnade.core.spatial;

/** One dimension of a grid, cut into equal cells. {@code scale} is cells per unit. */
public record Axis(double min, double max, boolean wraps, int cells, double scale) {
    /** The third axis of a grid that has two. */
    static final Axis FLAT = new Axis(0, 1, false, 1, 1);

    /** Far more than the rounding of a few operations on doubles, relative to their operands. */
    private static final double ROUNDING = 1e-14;

    static Axis of(double min, double max, boolean wraps, double cellSize) {
        int cells = Math.max(1, (int) ((max - min) / cellSize));
        return new Axis(min, max, wraps, cells, cells / (max - min));
    }

    boolean contains(double position) {
        return position >= min && position < max;
    }

    /** Brings a position inside the bounds if the axis wraps. */
    public double fold(double position) {
        if (!wraps || contains(position)) {
            return position;
        }
        double rest = (position - min) % (max - min);
        return rest < 0 ? max + rest : min + rest;
    }

    public int cellOf(double position) {
        return clamp((fold(position) - min) * scale);
    }

    /** Returns the shortest way from a folded centre to a position. */
    public double offset(double centre, double position) {
        double offset = position - centre;
        return wraps && isLongWay(offset) ? offsetAround(fold(position) - centre) : offset;
    }

    /** Widens a reach from a folded centre, so that no rounding can put a position within it in a cell beyond. */
    public double safeReach(double centre, double reach) {
        return reach + (reach + Math.abs(centre) + Math.abs(min) + Math.abs(max)) * ROUNDING;
    }

    /**
     * Returns the cells within reach of a folded centre: the first in the high half, and their number in the low half.
     * On a wrapped axis they may run past the last cell and on from cell 0.
     */
    long span(double centre, double reach) {
        double safeReach = safeReach(centre, reach);
        double low = (centre - safeReach - min) * scale;
        double high = (centre + safeReach - min) * scale;
        if (!wraps || (low >= 0 && high < cells)) {
            int first = clamp(low);
            return (long) first << 32 | (clamp(high) - first + 1);
        }
        double count = Math.floor(high) - Math.floor(low) + 1;
        return count >= cells ? cells : (long) Math.floorMod((int) Math.floor(low), cells) << 32 | (int) count;
    }

    /** Returns the cell that is some steps into a span, whose cells are taken in rising order. */
    int step(long span, int steps) {
        return steps < wrapped(span) ? steps : (int) (span >>> 32) + steps - wrapped(span);
    }

    /** Returns how many of a span's cells lie past the last one, and so from cell 0 on. */
    int wrapped(long span) {
        return Math.max(0, (int) (span >>> 32) + (int) span - cells);
    }

    /** Returns the largest difference that {@link #offset} leaves as it is. */
    double longestShortWay() {
        return wraps ? (max - min) / 2 : Double.POSITIVE_INFINITY;
    }

    private double offsetAround(double offset) {
        return isLongWay(offset) ? offset - Math.copySign(max - min, offset) : offset;
    }

    private boolean isLongWay(double offset) {
        return 2 * Math.abs(offset) > max - min;
    }

    private int clamp(double cell) {
        int whole = (int) cell;
        return whole < 0 ? 0 : Math.min(whole, cells - 1);
    }
}
