package dev.colonnade.scheduler.kernel;

import dev.colonnade.core.spatial.Axis;
import dev.colonnade.core.spatial.SortedCells;
import dev.colonnade.memory.Raw;
import dev.colonnade.scheduler.graph.Item;
import java.lang.foreign.MemorySegment;

/** Lists the neighbours that a cursor would find, in its order and with its arithmetic. */
final class NeighbourLister implements Items.Lister {
    private final Items items;
    private final Strip rows;
    private final Stretches stretches = new Stretches();
    private final double[] centre = new double[3];
    private final double[] reach = new double[3];

    /** For each item, where its entry starts, and its offset from the centre along each axis. */
    private final long[] starts = new long[Strip.ROWS];

    private final double[][] offsets = new double[3][Strip.ROWS];
    private MemorySegment entries = MemorySegment.NULL;

    NeighbourLister(Items items, Strip rows) {
        this.items = items;
        this.rows = rows;
    }

    @Override
    public void list(WalkStage walk, Object source, int count) {
        SortedCells cells = (SortedCells) source;
        entries = cells.entries();
        stretches.open(cells);
        for (int i = 0; i < count && cells.size() > 0; i++) {
            int row = items.rows[i];
            boolean finds = true;
            for (int axis = 0; axis < walk.kind.axes; axis++) {
                double at = rows.doubles[walk.arguments[axis].column().index()][row];
                centre[axis] = cells.axis(axis).fold(at);
                reach[axis] = rows.doubles[walk.reach(axis).column().index()][row];
                finds &= Double.isFinite(centre[axis]) && reach[axis] >= 0;
                stretches.span(axis, cells.axis(axis), centre[axis], reach[axis]);
            }
            if (finds) {
                search(cells, walk.kind.isRound(), row);
            }
        }
        items.flush();
    }

    @Override
    public void read(Item item, int detail, Object column, int count) {
        if (item.part() == Item.Part.OFFSET) {
            System.arraycopy(offsets[detail], 0, column, 0, count);
        } else {
            read(entries, starts, detail, item.width(), column, count);
        }
    }

    /** Fills a column with a cell of each of some entries. The width matters only for a column of ints. */
    static void read(MemorySegment from, long[] starts, int offset, int width, Object column, int count) {
        if (column instanceof float[] floats) {
            for (int i = 0; i < count; i++) {
                floats[i] = Raw.getFloat(from, starts[i] + offset);
            }
        } else if (column instanceof double[] doubles) {
            for (int i = 0; i < count; i++) {
                doubles[i] = Raw.getDouble(from, starts[i] + offset);
            }
        } else if (column instanceof long[] longs) {
            for (int i = 0; i < count; i++) {
                longs[i] = Raw.getLong(from, starts[i] + offset);
            }
        } else {
            int[] ints = (int[]) column;
            for (int i = 0; i < count; i++) {
                ints[i] = (int) Raw.getBits(from, starts[i] + offset, width);
            }
        }
    }

    private void search(SortedCells cells, boolean round, int row) {
        while (stretches.next()) {
            for (int from = stretches.from; from < stretches.to; from += Items.STEP) {
                test(cells, round, row, from, Math.min(stretches.to, from + Items.STEP));
                if (!items.goesOn(row)) {
                    return;
                }
            }
        }
    }

    /** Writes every candidate, and keeps those that are inside, since no branch could predict which. */
    private void test(SortedCells cells, boolean round, int row, int from, int to) {
        boolean solid = cells.axes() == 3;
        int[] owners = items.strip.owners;
        int count = items.count;
        for (int entry = from; entry < to; entry++) {
            long start = (long) entry * cells.stride();
            double dx = offset(cells, 0, start);
            double dy = offset(cells, 1, start);
            double dz = solid ? offset(cells, 2, start) : 0;
            owners[count] = row;
            starts[count] = start;
            offsets[0][count] = dx;
            offsets[1][count] = dy;
            offsets[2][count] = dz;
            count += round
                    ? isWithin(dx * dx + dy * dy + dz * dz, reach[0] * reach[0])
                    : isWithin(dx, reach[0]) & isWithin(dy, reach[1]) & (solid ? isWithin(dz, reach[2]) : 1);
        }
        items.count = count;
    }

    private double offset(SortedCells cells, int number, long start) {
        Axis axis = cells.axis(number);
        long at = start + cells.positionOffset(number);
        return axis.offset(
                centre[number], cells.isDouble(number) ? Raw.getDouble(entries, at) : Raw.getFloat(entries, at));
    }

    /** Returns 1 if a number's magnitude is at most a limit, and otherwise 0. Magnitudes are ordered as their bits are. */
    private static int isWithin(double number, double limit) {
        long magnitude = Double.doubleToRawLongBits(number) & Long.MAX_VALUE;
        return (int) (~((Double.doubleToRawLongBits(limit) & Long.MAX_VALUE) - magnitude) >>> 63);
    }
}
