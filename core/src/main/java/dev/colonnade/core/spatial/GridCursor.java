package dev.colonnade.core.spatial;

import dev.colonnade.core.BooleanField;
import dev.colonnade.core.ByteField;
import dev.colonnade.core.CharField;
import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.DoubleField;
import dev.colonnade.core.Entity;
import dev.colonnade.core.EntityField;
import dev.colonnade.core.EnumField;
import dev.colonnade.core.Field;
import dev.colonnade.core.FloatField;
import dev.colonnade.core.IntField;
import dev.colonnade.core.LongField;
import dev.colonnade.core.Neighbours;
import dev.colonnade.core.ShortField;
import dev.colonnade.core.type.Fields;
import org.jspecify.annotations.Nullable;

/**
 * One search, which borrows a walk from its thread. An abandoned search cannot be told from one that will go on after an
 * inner one, so every new search takes the thread's first walk. One that then does go on moves to the next walk, and
 * repeats its way there.
 */
public final class GridCursor implements Neighbours {
    /** In place of a number of nearest entities, for a search of a sphere or a box. */
    private static final int ALL_INSIDE = -1;

    private final UniformGrid grid;
    private final GridShape shape;
    private final GridMemory memory;

    /** The walk of a cursor that borrows none. */
    private final @Nullable CellWalk own;

    private @Nullable CellWalk walk;
    private long search;
    private int depth;

    // What it takes to repeat the search.
    private double x;
    private double y;
    private double z;
    private double halfX;
    private double halfY;
    private double halfZ;
    private boolean round;
    private int nearest;
    private int version;
    private int visited;

    private boolean finished = true;

    /** Whether the search was started in the middle of this cursor's previous one. */
    private boolean interrupting;

    GridCursor(UniformGrid grid, @Nullable CellWalk own) {
        this.grid = grid;
        this.shape = grid.shape;
        this.memory = grid.memory;
        this.own = own;
    }

    @Override
    public Neighbours within(double x, double y, double radius) {
        check(2, radius);
        start(x, y, 0, radius, radius, 0, true, ALL_INSIDE);
        return this;
    }

    @Override
    public Neighbours within(double x, double y, double z, double radius) {
        check(3, radius);
        start(x, y, z, radius, radius, radius, true, ALL_INSIDE);
        return this;
    }

    @Override
    public Neighbours inBox(double x, double y, double halfX, double halfY) {
        check(2, Math.min(halfX, halfY));
        start(x, y, 0, halfX, halfY, 0, false, ALL_INSIDE);
        return this;
    }

    @Override
    public Neighbours inBox(double x, double y, double z, double halfX, double halfY, double halfZ) {
        check(3, Math.min(halfX, Math.min(halfY, halfZ)));
        start(x, y, z, halfX, halfY, halfZ, false, ALL_INSIDE);
        return this;
    }

    @Override
    public Neighbours nearest(double x, double y, int k) {
        check(2, 0);
        start(x, y, 0, 0, 0, 0, true, checkCount(k));
        return this;
    }

    @Override
    public Neighbours nearest(double x, double y, double z, int k) {
        check(3, 0);
        start(x, y, z, 0, 0, 0, true, checkCount(k));
        return this;
    }

    @Override
    public boolean next() {
        if (finished && interrupting) {
            throw searchedTwice();
        }
        if (finished && walk != null && walk.search != search) {
            return false;
        }
        if (walk().advance()) {
            visited++;
            return true;
        }
        finished = true;
        return false;
    }

    @Override
    public Entity entity() {
        return Entity.fromLong(walk().bitsFrom(0));
    }

    @Override
    public double dx() {
        return walk().measured(CellWalk.DX);
    }

    @Override
    public double dy() {
        return walk().measured(CellWalk.DY);
    }

    @Override
    public double dz() {
        return walk().measured(CellWalk.DZ);
    }

    @Override
    public double distanceSquared() {
        return walk().measured(CellWalk.SQUARE);
    }

    @Override
    public float get(FloatField field) {
        return Float.intBitsToFloat((int) bitsOf(field));
    }

    @Override
    public double get(DoubleField field) {
        return Double.longBitsToDouble(bitsOf(field));
    }

    @Override
    public int get(IntField field) {
        return (int) bitsOf(field);
    }

    @Override
    public long get(LongField field) {
        return bitsOf(field);
    }

    @Override
    public short get(ShortField field) {
        return (short) bitsOf(field);
    }

    @Override
    public byte get(ByteField field) {
        return (byte) bitsOf(field);
    }

    @Override
    public char get(CharField field) {
        return (char) bitsOf(field);
    }

    @Override
    public boolean get(BooleanField field) {
        return (byte) bitsOf(field) != 0;
    }

    @Override
    public Entity get(EntityField field) {
        return Entity.fromLong(bitsOf(field));
    }

    @Override
    public <E extends Enum<E>> E get(EnumField<E> field) {
        return ((Fields.OfEnum<E>) field).constants().get(Byte.toUnsignedInt((byte) bitsOf(field)));
    }

    private void start(
            double atX, double atY, double atZ, double reachX, double reachY, double reachZ, boolean isRound, int k) {
        CellWalk first = own != null ? own : grid.firstWalk();
        if (k == ALL_INSIDE) {
            first.start(atX, atY, atZ, reachX, reachY, reachZ, isRound);
        } else {
            first.startNearest(atX, atY, atZ, k);
        }
        walk = first;
        search = first.search;
        depth = 0;
        x = atX;
        y = atY;
        z = atZ;
        halfX = reachX;
        halfY = reachY;
        halfZ = reachZ;
        round = isRound;
        nearest = k;
        version = memory.version;
        interrupting = !finished && visited > 0;
        finished = false;
        visited = 0;
    }

    private CellWalk walk() {
        CellWalk current = walk;
        if (current == null) {
            throw notStarted();
        }
        return current.search == search ? current : resume();
    }

    private CellWalk resume() {
        if (finished) {
            throw CellWalk.atNoEntity();
        }
        CellWalk next = grid.walk(++depth);
        if (nearest == ALL_INSIDE) {
            next.start(x, y, z, halfX, halfY, halfZ, round);
        } else {
            next.startNearest(x, y, z, nearest);
        }
        next.skip(visited, version);
        walk = next;
        search = next.search;
        return next;
    }

    private static ColonnadeException notStarted() {
        return CoreError.EXPIRED.because("The cursor has no search.", "Start one with within, inBox or nearest.");
    }

    private static ColonnadeException searchedTwice() {
        return CoreError.EXPIRED.because(
                "A search was ended by an inner one on the same cursor.", "Call grid.cursor() for each search.");
    }

    private long bitsOf(Field field) {
        return walk().bitsFrom(shape.firstBit(field));
    }

    private static int checkCount(int k) {
        if (k < 0) {
            throw CoreError.INVALID_ARGUMENT.because("A search asks for the " + k + " nearest.", "Give 0 or more.");
        }
        return k;
    }

    private void check(int axes, double reach) {
        if (axes != shape.axes.length) {
            throw CoreError.INVALID_ARGUMENT.because(
                    "A search in " + axes + " dimensions was made in a grid of " + shape.axes.length + ".",
                    "Give one coordinate per axis.");
        }
        if (!(reach >= 0)) {
            throw CoreError.INVALID_ARGUMENT.because(
                    "A search reaches " + reach + " from its centre.", "Give 0 or more.");
        }
    }
}
