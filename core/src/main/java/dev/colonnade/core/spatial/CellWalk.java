package dev.colonnade.core.spatial;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.storage.Guard;
import dev.colonnade.core.type.Handles;
import dev.colonnade.core.type.InlineBarrier;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;

/** Visits the entries inside a sphere or a box. It tests them in batches, since no branch could predict the outcome. */
@SuppressWarnings("UnusedMethod") // The large steps are called through their inline barriers.
final class CellWalk {
    // Behind inline barriers, these leave a cursor's methods small enough to be inlined, so that it needs no
    // allocation.
    private static final InlineBarrier BEGIN = InlineBarrier.to(MethodHandles.lookup(), "begin");
    private static final InlineBarrier REFILL = InlineBarrier.to(MethodHandles.lookup(), "refill");

    private static final int NOWHERE = -1;

    final GridShape shape;
    final GridMemory memory;

    private final Guard guard;
    private final Axis alongX;
    private final Axis alongY;
    private final Axis alongZ;
    private final boolean solid;
    private final CellRanges stretches;
    /** A batch of entries, and their offsets from the centre. */
    private final int[] candidates = new int[Long.SIZE];

    final double[] dx = new double[Long.SIZE];
    final double[] dy = new double[Long.SIZE];
    final double[] dz = new double[Long.SIZE];
    /** A bit for each candidate that is inside and has yet to be visited. */
    private long hits;

    /** Whether another batch may follow. */
    private boolean more;

    private int current = NOWHERE;

    /** Counts the searches, so that a cursor can tell whether the current one is still its own. */
    long search;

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
        this.stretches = new CellRanges(alongX, alongY, alongZ);
        this.version = memory.version;
    }

    /** Starts on a box, or if {@code isRound} on the sphere inside a cube. */
    void start(double atX, double atY, double atZ, double reachX, double reachY, double reachZ, boolean isRound) {
        try {
            BEGIN.neverInlined().invokeExact(this, atX, atY, atZ, reachX, reachY, reachZ, isRound);
        } catch (Throwable e) {
            throw Handles.unchecked(e);
        }
    }

    /** Goes past the entries that a search has already visited in a version of the grid. */
    void skip(int visited, int searchedVersion) {
        version = searchedVersion;
        checkCurrent();
        for (int i = 0; i < visited; i++) {
            advance();
        }
    }

    private void begin(
            double atX, double atY, double atZ, double reachX, double reachY, double reachZ, boolean isRound) {
        version = memory.version;
        checkCurrent();
        search++;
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
        // Most searches are one batch, and so pass an inline barrier only once.
        more = true;
        refill();
    }

    boolean advance() {
        checkCurrent();
        if (hits == 0 && !(more && findMore())) {
            current = NOWHERE;
            return false;
        }
        current = Long.numberOfTrailingZeros(hits);
        hits &= hits - 1;
        return true;
    }

    /** Returns the candidate that the cursor is at. */
    int current() {
        if (current == NOWHERE) {
            throw CoreError.EXPIRED.because("The cursor is at no entity.", "Read it only after next() returned true.");
        }
        return current;
    }

    /** Returns where the entry is that the cursor is at. */
    long entry() {
        checkCurrent();
        return (long) candidates[current()] * shape.stride;
    }

    double distanceSquared(int i) {
        return dx[i] * dx[i] + dy[i] * dy[i] + dz[i] * dz[i];
    }

    private boolean findMore() {
        try {
            return (boolean) REFILL.neverInlined().invokeExact(this);
        } catch (Throwable e) {
            throw Handles.unchecked(e);
        }
    }

    private boolean refill() {
        while (hits == 0 && more) {
            int count = stretches.take(memory.starts, candidates);
            more = count == candidates.length;
            measure(0, x, dx, count);
            measure(1, y, dy, count);
            if (solid) {
                measure(2, z, dz, count);
            }
            hits = inside(count);
        }
        return hits != 0;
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
        if (!memory.isValid()) {
            throw memory.invalid();
        }
        if (version != memory.version) {
            throw CoreError.EXPIRED.because(
                    "The grid was rebuilt, cleared or moved during this search.", "Start the search again.");
        }
    }
}
