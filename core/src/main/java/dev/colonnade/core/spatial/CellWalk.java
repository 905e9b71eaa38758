package dev.colonnade.core.spatial;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.storage.Guard;
import dev.colonnade.core.storage.ShardRegion;
import dev.colonnade.core.type.Handles;
import dev.colonnade.core.type.InlineBarrier;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/**
 * Visits the entries inside a sphere or a box, or the nearest ones. It tests them in batches and without branches, since
 * none could predict the outcome. Where the grid may change under the search, all entries are one batch.
 */
@SuppressWarnings("UnusedMethod") // The large steps are called through their inline barriers.
final class CellWalk {
    // Behind inline barriers, these leave a cursor's methods small enough to be inlined, so that it needs no
    // allocation.
    private static final MethodHandle BEGIN = InlineBarrier.neverInlined(MethodHandles.lookup(), "begin");
    private static final MethodHandle BEGIN_NEAREST =
            InlineBarrier.neverInlined(MethodHandles.lookup(), "beginNearest");
    private static final MethodHandle REFILL = InlineBarrier.neverInlined(MethodHandles.lookup(), "refill");

    // What is measured of each candidate: its offset from the centre, and the squared length of that.
    static final int DX = 0;
    static final int DY = 1;
    static final int DZ = 2;
    static final int SQUARE = 3;
    static final int MEASURES = 4;

    private static final int NOWHERE = -1;
    private static final int BATCH = 256;

    /** The numbers of the batch's candidates that are inside. */
    private int[] hits = new int[16];

    private double[] offsets = new double[MEASURES * hits.length];

    /** Counts the searches, so that a cursor can tell whether the current one is still its own. */
    long search;

    /** Whether the search has yet to be followed to its end. */
    boolean unfinished;

    private final UniformGrid grid;
    private final GridShape shape;
    private final GridMemory memory;
    private final Guard guard;
    private final Axis alongX;
    private final Axis alongY;
    private final Axis alongZ;
    private final boolean solid;
    private final CellRanges stretches;
    private @Nullable Nearest nearest;

    private int count;
    private int next;
    private int current = NOWHERE;

    /** Whether another batch may follow. */
    private boolean more;

    private int version;
    private double x;
    private double y;
    private double z;
    private double halfX;
    private double halfY;
    private double halfZ;
    private boolean round;

    CellWalk(UniformGrid grid) {
        this.grid = grid;
        this.shape = grid.shape;
        this.memory = grid.memory;
        this.guard = grid.access.storage.guard;
        this.solid = shape.axes.length == 3;
        this.alongX = shape.axes[0];
        this.alongY = shape.axes[1];
        this.alongZ = solid ? shape.axes[2] : Axis.FLAT;
        this.stretches = new CellRanges(shape, memory, alongX, alongY, alongZ);
        this.version = memory.version;
    }

    static ColonnadeException atNoEntity() {
        return CoreError.EXPIRED.because("The cursor is at no entity.", "Read it only after next() returned true.");
    }

    /** Starts on a box, or if {@code isRound} on the sphere inside a cube. */
    void start(double atX, double atY, double atZ, double reachX, double reachY, double reachZ, boolean isRound) {
        try {
            BEGIN.invokeExact(this, atX, atY, atZ, reachX, reachY, reachZ, isRound);
        } catch (Throwable e) {
            throw Handles.unchecked(e);
        }
    }

    void startNearest(double atX, double atY, double atZ, int k) {
        try {
            BEGIN_NEAREST.invokeExact(this, atX, atY, atZ, k);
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

    boolean advance() {
        checkCurrent();
        if (next == count && !(more && findMore())) {
            current = NOWHERE;
            unfinished = false;
            return false;
        }
        current = hits[next++];
        return true;
    }

    /** Returns the candidate that the cursor is at. */
    private int current() {
        if (current == NOWHERE) {
            throw atNoEntity();
        }
        return current;
    }

    /** Returns the bits of the entry that the cursor is at, from one of them to the end of its word. */
    long bitsFrom(int bit) {
        checkCurrent();
        return stretches.words[current() * shape.words + (bit >>> 6)] >>> bit;
    }

    /** Returns one of the measures of the candidate that the cursor is at. */
    double measured(int measure) {
        return offsets[MEASURES * current() + measure];
    }

    /** Returns whether a search has made the arrays too large to keep. */
    boolean isBloated() {
        return hits.length > 1 << 16;
    }

    private void begin(
            double atX, double atY, double atZ, double reachX, double reachY, double reachZ, boolean isRound) {
        aim(atX, atY, atZ);
        cover(reachX, reachY, reachZ, isRound);
        // Most searches are one batch, and so pass an inline barrier only once.
        measure(grid.isFollowing() ? Integer.MAX_VALUE : BATCH);
    }

    /** Searches ever wider spheres, until one holds enough. */
    private void beginNearest(double atX, double atY, double atZ, int k) {
        aim(atX, atY, atZ);
        int wanted = hasCentre() ? Math.min(k, memory.size) : 0;
        ShardRegion region = shape.window.region();
        if (region != null && hasCentre() && wanted < k) {
            region.overreached = true;
        }
        for (double radius = 1 / alongX.scale(); count < wanted; ) {
            cover(radius, radius, radius, true);
            measure(Integer.MAX_VALUE);
            radius = radius > shape.diagonal ? Double.POSITIVE_INFINITY : 2 * radius;
        }
        if (nearest == null) {
            nearest = new Nearest();
        }
        nearest.select(hits, offsets, count, wanted);
        count = wanted;
    }

    private void aim(double atX, double atY, double atZ) {
        guard.checkOpen();
        grid.ensureCurrent();
        version = memory.version;
        checkCurrent();
        search++;
        x = alongX.fold(atX);
        y = alongY.fold(atY);
        z = alongZ.fold(atZ);
        count = 0;
        next = 0;
        current = NOWHERE;
        more = false;
        unfinished = true;
    }

    private void cover(double reachX, double reachY, double reachZ, boolean isRound) {
        // The test of an entry goes by bits, which -0.0 would fail.
        halfX = Math.abs(reachX);
        halfY = Math.abs(reachY);
        halfZ = Math.abs(reachZ);
        round = isRound;
        if ((memory.size > 0 || shape.window.region() != null) && hasCentre()) {
            stretches.start(alongX.span(x, halfX), alongY.span(y, halfY), solid ? alongZ.span(z, halfZ) : 1);
        } else {
            stretches.start(0, 0, 0);
        }
    }

    private boolean hasCentre() {
        return Double.isFinite(x) && Double.isFinite(y) && Double.isFinite(z);
    }

    private boolean findMore() {
        try {
            return (boolean) REFILL.invokeExact(this);
        } catch (Throwable e) {
            throw Handles.unchecked(e);
        }
    }

    private boolean refill() {
        do {
            measure(BATCH);
        } while (count == 0 && more);
        return count > 0;
    }

    private void measure(int most) {
        int candidates = stretches.take(most);
        more = stretches.hasMore();
        if (candidates > hits.length) {
            grow(candidates + candidates / 2);
        }
        int found = 0;
        for (int from = 0; from < candidates; from += Long.SIZE) {
            // Listing hits as they are measured would make each store's address wait for a distance.
            for (long bits = inside(from, Math.min(candidates, from + Long.SIZE)); bits != 0; bits &= bits - 1) {
                hits[found++] = from + Long.numberOfTrailingZeros(bits);
            }
        }
        count = found;
        next = 0;
    }

    /** Measures up to 64 candidates, and returns a bit for each that is inside and not {@link CellLists#AWAY}. */
    private long inside(int from, int to) {
        // The JIT would read fields again for each candidate.
        long[] words = stretches.words;
        double[] measured = offsets;
        int stride = shape.words;
        GridShape.Coordinate first = shape.x;
        GridShape.Coordinate second = shape.y;
        double centreX = x;
        double centreY = y;
        double shortX = alongX.longestShortWay();
        double shortY = alongY.longestShortWay();
        double radiusSquared = halfX * halfX;
        long outside = 0;
        for (int i = from; i < to; i++) {
            int at = i * stride;
            double offsetX = first.read(words, at) - centreX;
            double offsetY = second.read(words, at) - centreY;
            if (Math.abs(offsetX) > shortX) {
                offsetX = alongX.offset(centreX, first.read(words, at));
            }
            if (Math.abs(offsetY) > shortY) {
                offsetY = alongY.offset(centreY, second.read(words, at));
            }
            double offsetZ = 0;
            double square = offsetX * offsetX + offsetY * offsetY;
            if (solid) {
                offsetZ = alongZ.offset(z, shape.z.read(words, at));
                square += offsetZ * offsetZ;
                measured[MEASURES * i + DZ] = offsetZ;
            }
            long margins = round
                    ? margin(radiusSquared, square)
                    : margin(halfX, offsetX) | margin(halfY, offsetY) | margin(halfZ, offsetZ);
            measured[MEASURES * i + DX] = offsetX;
            measured[MEASURES * i + DY] = offsetY;
            measured[MEASURES * i + SQUARE] = square;
            outside = outside >>> 1 | ((margins | (int) words[at]) & Long.MIN_VALUE);
        }
        return ~outside >>> (Long.SIZE - (to - from));
    }

    /** Returns a number that is negative if a value's size is beyond a limit, or NaN. */
    private static long margin(double limit, double value) {
        return Double.doubleToRawLongBits(limit) - (Double.doubleToRawLongBits(value) & Long.MAX_VALUE);
    }

    private void grow(int length) {
        hits = new int[length];
        offsets = new double[MEASURES * length];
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
