package dev.colonnade.core.spatial;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.storage.Guard;
import java.lang.foreign.MemorySegment;

/** Visits the entries inside a sphere or a box. It tests them in batches, since no branch could predict the outcome. */
abstract class CellWalk {
    private static final int NOWHERE = -1;

    final GridShape shape;
    final GridMemory memory;

    private final Guard guard;
    private final Axis alongX;
    private final Axis alongY;
    private final Axis alongZ;
    private final boolean solid;
    private final Stretches stretches;
    /** A batch of entries, and their offsets from the centre. */
    private final int[] candidates = new int[Long.SIZE];

    final double[] dx = new double[Long.SIZE];
    final double[] dy = new double[Long.SIZE];
    final double[] dz = new double[Long.SIZE];
    /** A bit for each candidate that is inside and has yet to be visited. */
    private long hits;

    private int current = NOWHERE;
    private int version;
    private double x;
    private double y;
    private double z;
    private double halfX;
    private double halfY;
    private double halfZ;
    private boolean round;

    CellWalk(GridShape shape, GridMemory memory, Guard guard) {
        this.shape = shape;
        this.memory = memory;
        this.guard = guard;
        this.solid = shape.axes.length == 3;
        this.alongX = shape.axes[0];
        this.alongY = shape.axes[1];
        this.alongZ = solid ? shape.axes[2] : Axis.FLAT;
        this.stretches = new Stretches(alongX, alongY, alongZ);
        this.version = memory.version;
    }

    /** Starts on a box, or if {@code isRound} on the sphere inside a cube. */
    final void start(double atX, double atY, double atZ, double reachX, double reachY, double reachZ, boolean isRound) {
        guard.checkOpen();
        version = memory.version;
        x = alongX.fold(atX);
        y = alongY.fold(atY);
        z = alongZ.fold(atZ);
        // The test of an entry goes by sign bits, which -0.0 would fail.
        halfX = Math.abs(reachX);
        halfY = Math.abs(reachY);
        halfZ = Math.abs(reachZ);
        round = isRound;
        hits = 0;
        current = NOWHERE;
        if (memory.size > 0 && Double.isFinite(x) && Double.isFinite(y) && Double.isFinite(z)) {
            stretches.start(alongX.span(x, halfX), alongY.span(y, halfY), solid ? alongZ.span(z, halfZ) : 1);
        } else {
            stretches.start(0, 0, 0);
        }
    }

    final boolean advance() {
        checkCurrent();
        if (hits == 0 && !refill()) {
            current = NOWHERE;
            return false;
        }
        current = Long.numberOfTrailingZeros(hits);
        hits &= hits - 1;
        return true;
    }

    /** Returns the candidate that the cursor is at. */
    final int current() {
        if (current == NOWHERE) {
            throw CoreError.EXPIRED.because("The cursor is at no entity.", "Read it only after next() returned true.");
        }
        return current;
    }

    /** Returns where the entry is that the cursor is at. */
    final long entry() {
        checkCurrent();
        return (long) candidates[current()] * shape.stride;
    }

    final double distanceSquared(int i) {
        return dx[i] * dx[i] + dy[i] * dy[i] + dz[i] * dz[i];
    }

    private boolean refill() {
        while (hits == 0) {
            int count = stretches.take(memory.starts, candidates);
            if (count == 0) {
                return false;
            }
            measure(0, x, dx, count);
            measure(1, y, dy, count);
            if (solid) {
                measure(2, z, dz, count);
            }
            hits = inside(count);
        }
        return true;
    }

    private void measure(int number, double centre, double[] offsets, int count) {
        MemorySegment entries = memory.entries;
        Axis axis = shape.axes[number];
        long stride = shape.stride;
        int field = shape.offsets[number];
        int width = shape.widths[number];
        for (int i = 0; i < count; i++) {
            offsets[i] = axis.offset(centre, GridShape.position(entries, candidates[i] * stride + field, width));
        }
    }

    private long inside(int count) {
        long bits = 0;
        for (int i = 0; i < count; i++) {
            long margins = round
                    ? margin(halfX * halfX, distanceSquared(i))
                    : margin(halfX, dx[i]) | margin(halfY, dy[i]) | margin(halfZ, dz[i]);
            bits |= (~margins >>> 63) << i;
        }
        return bits;
    }

    /** Returns bits whose highest is set if a value is beyond a limit. */
    private static long margin(double limit, double value) {
        return Double.doubleToRawLongBits(limit - Math.abs(value));
    }

    private void checkCurrent() {
        guard.checkOpen();
        if (version != memory.version) {
            throw CoreError.EXPIRED.because(
                    "The grid was rebuilt, cleared or moved during this search.", "Start the search again.");
        }
    }
}
