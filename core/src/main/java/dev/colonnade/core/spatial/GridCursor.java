package dev.colonnade.core.spatial;

import dev.colonnade.core.BooleanField;
import dev.colonnade.core.ByteField;
import dev.colonnade.core.CharField;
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
import dev.colonnade.core.storage.Guard;
import dev.colonnade.core.type.Fields;
import dev.colonnade.memory.Raw;

/** A walk over cells, as users see it. */
public final class GridCursor extends CellWalk implements Neighbours {
    GridCursor(GridShape shape, GridMemory memory, Guard guard) {
        super(shape, memory, guard);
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
        return advance();
    }

    @Override
    public Entity entity() {
        return Entity.fromLong(Raw.getLong(memory.entries, entry()));
    }

    @Override
    public double dx() {
        return dx[current()];
    }

    @Override
    public double dy() {
        return dy[current()];
    }

    @Override
    public double dz() {
        return dz[current()];
    }

    @Override
    public double distanceSquared() {
        return distanceSquared(current());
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

    private long offsetOf(Field field) {
        return entry() + shape.offsetOf(field);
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
