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
import dev.colonnade.memory.Raw;
import org.jspecify.annotations.Nullable;

/**
 * One search, which borrows a walk from its thread. An abandoned search cannot be told from one that will go on after an
 * inner one, so every new search takes the thread's first walk. One that then does go on moves to the next walk, and
 * repeats its way there.
 */
public final class GridCursor implements Neighbours {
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
        start(x, y, 0, radius, radius, 0, true);
        return this;
    }

    @Override
    public Neighbours within(double x, double y, double z, double radius) {
        check(3, radius);
        start(x, y, z, radius, radius, radius, true);
        return this;
    }

    @Override
    public Neighbours inBox(double x, double y, double halfX, double halfY) {
        check(2, Math.min(halfX, halfY));
        start(x, y, 0, halfX, halfY, 0, false);
        return this;
    }

    @Override
    public Neighbours inBox(double x, double y, double z, double halfX, double halfY, double halfZ) {
        check(3, Math.min(halfX, Math.min(halfY, halfZ)));
        start(x, y, z, halfX, halfY, halfZ, false);
        return this;
    }

    @Override
    public boolean next() {
        if (finished && interrupting) {
            throw searchedTwice();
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
        return Entity.fromLong(Raw.getLong(memory.entries, walk().entry()));
    }

    @Override
    public double dx() {
        CellWalk at = walk();
        return at.dx[at.current()];
    }

    @Override
    public double dy() {
        CellWalk at = walk();
        return at.dy[at.current()];
    }

    @Override
    public double dz() {
        CellWalk at = walk();
        return at.dz[at.current()];
    }

    @Override
    public double distanceSquared() {
        CellWalk at = walk();
        return at.distanceSquared(at.current());
    }

    @Override
    public float get(FloatField field) {
        return Raw.getFloat(memory.entries, offsetOf(field));
    }

    @Override
    public double get(DoubleField field) {
        return Raw.getDouble(memory.entries, offsetOf(field));
    }

    @Override
    public int get(IntField field) {
        return Raw.getInt(memory.entries, offsetOf(field));
    }

    @Override
    public long get(LongField field) {
        return Raw.getLong(memory.entries, offsetOf(field));
    }

    @Override
    public short get(ShortField field) {
        return Raw.getShort(memory.entries, offsetOf(field));
    }

    @Override
    public byte get(ByteField field) {
        return Raw.getByte(memory.entries, offsetOf(field));
    }

    @Override
    public char get(CharField field) {
        return Raw.getChar(memory.entries, offsetOf(field));
    }

    @Override
    public boolean get(BooleanField field) {
        return Raw.getBoolean(memory.entries, offsetOf(field));
    }

    @Override
    public Entity get(EntityField field) {
        return Entity.fromLong(Raw.getLong(memory.entries, offsetOf(field)));
    }

    @Override
    public <E extends Enum<E>> E get(EnumField<E> field) {
        return ((Fields.OfEnum<E>) field)
                .constants()
                .get(Byte.toUnsignedInt(Raw.getByte(memory.entries, offsetOf(field))));
    }

    private void start(
            double atX, double atY, double atZ, double reachX, double reachY, double reachZ, boolean isRound) {
        CellWalk first = own != null ? own : grid.walk(0);
        first.start(atX, atY, atZ, reachX, reachY, reachZ, isRound);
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
        CellWalk next = grid.walk(++depth);
        next.start(x, y, z, halfX, halfY, halfZ, round);
        next.skip(finished ? visited + 1 : visited, version);
        walk = next;
        search = next.search;
        return next;
    }

    private static ColonnadeException notStarted() {
        return CoreError.EXPIRED.because("The cursor has no search.", "Start one with within or inBox.");
    }

    private static ColonnadeException searchedTwice() {
        return CoreError.EXPIRED.because(
                "A search was ended by an inner one on the same cursor.", "Call grid.cursor() for each search.");
    }

    private long offsetOf(Field field) {
        return walk().entry() + shape.offsetOf(field);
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
