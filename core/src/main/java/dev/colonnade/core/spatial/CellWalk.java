package dev.colonnade.core.spatial;

import dev.colonnade.core.CoreError;
import dev.colonnade.core.storage.Guard;
import dev.colonnade.memory.Raw;
import java.lang.foreign.MemorySegment;

/** Visits the entries inside a sphere or a box. Cells next to each other along x are read as one stretch. */
abstract class CellWalk {
    static final long NOWHERE = -1;

    final GridShape shape;
    final GridMemory memory;
    /** The offset of the entry that was found last. */
    long found = NOWHERE;

    double dx;
    double dy;
    double dz;

    private final Guard guard;
    private final Axis alongX;
    private final Axis alongY;
    private final Axis alongZ;
    private final boolean solid;
    private int version;
    private double x;
    private double y;
    private double z;
    private double halfX;
    private double halfY;
    private double halfZ;
    private boolean round;
    private long spanX;
    private long spanY;
    private long spanZ;
    /** The steps into the spans at which the next stretch starts. */
    private int stepX;

    private int stepY;
    private int stepZ;
    /** What is left of the current stretch, in bytes. */
    private long at;

    private long end;

    CellWalk(GridShape shape, GridMemory memory, Guard guard) {
        this.shape = shape;
        this.memory = memory;
        this.guard = guard;
        this.solid = shape.axes.length == 3;
        this.alongX = shape.axes[0];
        this.alongY = shape.axes[1];
        this.alongZ = solid ? shape.axes[2] : Axis.FLAT;
        this.version = memory.version;
    }

    /** Starts on a box, or if {@code isRound} on the sphere inside a cube. */
    final void start(double atX, double atY, double atZ, double reachX, double reachY, double reachZ, boolean isRound) {
        guard.checkOpen();
        version = memory.version;
        x = alongX.fold(atX);
        y = alongY.fold(atY);
        z = alongZ.fold(atZ);
        halfX = reachX;
        halfY = reachY;
        halfZ = reachZ;
        round = isRound;
        spanX = alongX.span(x, halfX);
        spanY = alongY.span(y, halfY);
        spanZ = solid ? alongZ.span(z, halfZ) : 1;
        if (memory.size == 0 || !Double.isFinite(x) || !Double.isFinite(y) || !Double.isFinite(z)) {
            spanZ = 0;
        }
        stepX = 0;
        stepY = 0;
        stepZ = 0;
        at = 0;
        end = 0;
        found = NOWHERE;
    }

    final boolean advance() {
        checkCurrent();
        MemorySegment entries = memory.entries;
        while (at < end || nextStretch()) {
            long entry = at;
            at += shape.stride;
            dx = alongX.offset(x, GridShape.position(entries, entry + shape.offsets[0], shape.widths[0]));
            dy = alongY.offset(y, GridShape.position(entries, entry + shape.offsets[1], shape.widths[1]));
            if (solid) {
                dz = alongZ.offset(z, GridShape.position(entries, entry + shape.offsets[2], shape.widths[2]));
            }
            if (round
                    ? dx * dx + dy * dy + dz * dz <= halfX * halfX
                    : Math.abs(dx) <= halfX && Math.abs(dy) <= halfY && Math.abs(dz) <= halfZ) {
                found = entry;
                return true;
            }
        }
        found = NOWHERE;
        return false;
    }

    final void checkCurrent() {
        guard.checkOpen();
        if (version != memory.version) {
            throw CoreError.EXPIRED.because(
                    "The grid was rebuilt, cleared or moved during this search.", "Start the search again.");
        }
    }

    /** Moves to the next stretch that has entries, if there is one. */
    private boolean nextStretch() {
        while (at == end && stepZ < (int) spanZ) {
            int first = alongX.step(spanX, stepX);
            int count = Math.min((int) spanX - stepX, alongX.cells() - first);
            long cell = ((long) alongZ.step(spanZ, stepZ) * alongY.cells() + alongY.step(spanY, stepY)) * alongX.cells() + first;
            at = (long) Raw.getInt(memory.starts, cell << 2) * shape.stride;
            end = (long) Raw.getInt(memory.starts, (cell + count) << 2) * shape.stride;
            stepX += count;
            if (stepX == (int) spanX) {
                stepX = 0;
                if (++stepY == (int) spanY) {
                    stepY = 0;
                    stepZ++;
                }
            }
        }
        return at < end;
    }
}
