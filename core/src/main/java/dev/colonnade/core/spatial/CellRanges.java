package dev.colonnade.core.spatial;

import dev.colonnade.memory.Raw;
import java.lang.foreign.MemorySegment;

/**
 * The entries in a box of cells, as stretches of cells that are adjacent along x. It reads several stretches' bounds
 * at a time, so that their cache misses overlap.
 */
final class CellRanges {
    private static final int BATCH = 18;

    /** What is left of the current stretch, in entries. */
    private int from;

    private int to;

    private final Axis alongX;
    private final Axis alongY;
    private final Axis alongZ;
    private final int[] bounds = new int[2 * BATCH];
    private int taken;
    private int read;
    private long spanX;
    private long spanY;
    private long spanZ;
    /** The steps into the spans at which the next unread stretch starts. */
    private int stepX;

    private int stepY;
    private int stepZ;

    CellRanges(Axis alongX, Axis alongY, Axis alongZ) {
        this.alongX = alongX;
        this.alongY = alongY;
        this.alongZ = alongZ;
    }

    /** Takes a span of each axis. With an empty one along z there are no stretches. */
    void start(long x, long y, long z) {
        spanX = x;
        spanY = y;
        spanZ = z;
        stepX = 0;
        stepY = 0;
        stepZ = 0;
        taken = 0;
        read = 0;
        from = 0;
        to = 0;
    }

    /** Lists the next entries, as many as fit, and returns their number. */
    int take(MemorySegment starts, int[] entries) {
        int count = 0;
        int at = from;
        int end = to;
        while (count < entries.length) {
            if (at < end) {
                entries[count++] = at++;
            } else if (taken < read || readBatch(starts)) {
                at = bounds[taken];
                end = bounds[taken + 1];
                taken += 2;
            } else {
                break;
            }
        }
        from = at;
        to = end;
        return count;
    }

    private boolean readBatch(MemorySegment starts) {
        taken = 0;
        for (read = 0; read < bounds.length && stepZ < (int) spanZ; read += 2) {
            int first = alongX.step(spanX, stepX);
            int count = (stepX < alongX.wrapped(spanX) ? alongX.wrapped(spanX) : (int) spanX) - stepX;
            int cell =
                    (alongZ.step(spanZ, stepZ) * alongY.cells() + alongY.step(spanY, stepY)) * alongX.cells() + first;
            bounds[read] = Raw.getInt(starts, (long) cell << 2);
            bounds[read + 1] = Raw.getInt(starts, (long) (cell + count) << 2);
            stepX += count;
            if (stepX == (int) spanX) {
                stepX = 0;
                if (++stepY == (int) spanY) {
                    stepY = 0;
                    stepZ++;
                }
            }
        }
        return read > 0;
    }
}
