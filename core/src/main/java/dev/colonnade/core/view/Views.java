package dev.colonnade.core.view;

import dev.colonnade.core.BooleanColumn;
import dev.colonnade.core.ByteColumn;
import dev.colonnade.core.CharColumn;
import dev.colonnade.core.DoubleColumn;
import dev.colonnade.core.Entity;
import dev.colonnade.core.EntityColumn;
import dev.colonnade.core.EnumColumn;
import dev.colonnade.core.FloatColumn;
import dev.colonnade.core.IntColumn;
import dev.colonnade.core.LongColumn;
import dev.colonnade.core.ReferenceColumn;
import dev.colonnade.core.ShortColumn;
import dev.colonnade.memory.Raw;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The typed views. Each is a new object, so that one kept too long can tell; the JIT usually optimises it away. */
public final class Views {
    private Views() {}

    public static final class OfFloat extends View implements FloatColumn {
        OfFloat(RowRun run, MemorySegment segment) {
            super(run, segment);
        }

        @Override
        public float get(int row) {
            return Raw.getFloat(memory, readable(row) * Float.BYTES);
        }

        @Override
        public void set(int row, float value) {
            Raw.setFloat(memory, writable(row) * Float.BYTES, value);
        }
    }

    public static final class OfDouble extends View implements DoubleColumn {
        OfDouble(RowRun run, MemorySegment segment) {
            super(run, segment);
        }

        @Override
        public double get(int row) {
            return Raw.getDouble(memory, readable(row) * Double.BYTES);
        }

        @Override
        public void set(int row, double value) {
            Raw.setDouble(memory, writable(row) * Double.BYTES, value);
        }
    }

    public static final class OfInt extends View implements IntColumn {
        OfInt(RowRun run, MemorySegment segment) {
            super(run, segment);
        }

        @Override
        public int get(int row) {
            return Raw.getInt(memory, readable(row) * Integer.BYTES);
        }

        @Override
        public void set(int row, int value) {
            Raw.setInt(memory, writable(row) * Integer.BYTES, value);
        }
    }

    public static final class OfLong extends View implements LongColumn {
        OfLong(RowRun run, MemorySegment segment) {
            super(run, segment);
        }

        @Override
        public long get(int row) {
            return Raw.getLong(memory, readable(row) * Long.BYTES);
        }

        @Override
        public void set(int row, long value) {
            Raw.setLong(memory, writable(row) * Long.BYTES, value);
        }
    }

    public static final class OfShort extends View implements ShortColumn {
        OfShort(RowRun run, MemorySegment segment) {
            super(run, segment);
        }

        @Override
        public short get(int row) {
            return Raw.getShort(memory, readable(row) * Short.BYTES);
        }

        @Override
        public void set(int row, short value) {
            Raw.setShort(memory, writable(row) * Short.BYTES, value);
        }
    }

    public static final class OfByte extends View implements ByteColumn {
        OfByte(RowRun run, MemorySegment segment) {
            super(run, segment);
        }

        @Override
        public byte get(int row) {
            return Raw.getByte(memory, readable(row));
        }

        @Override
        public void set(int row, byte value) {
            Raw.setByte(memory, writable(row), value);
        }
    }

    public static final class OfChar extends View implements CharColumn {
        OfChar(RowRun run, MemorySegment segment) {
            super(run, segment);
        }

        @Override
        public char get(int row) {
            return Raw.getChar(memory, readable(row) * Character.BYTES);
        }

        @Override
        public void set(int row, char value) {
            Raw.setChar(memory, writable(row) * Character.BYTES, value);
        }
    }

    public static final class OfBoolean extends View implements BooleanColumn {
        OfBoolean(RowRun run, MemorySegment segment) {
            super(run, segment);
        }

        @Override
        public boolean get(int row) {
            return Raw.getBoolean(memory, readable(row));
        }

        @Override
        public void set(int row, boolean value) {
            Raw.setBoolean(memory, writable(row), value);
        }
    }

    public static final class OfEntity extends View implements EntityColumn {
        OfEntity(RowRun run, MemorySegment segment) {
            super(run, segment);
        }

        @Override
        public Entity get(int row) {
            return Entity.fromLong(Raw.getLong(memory, readable(row) * Long.BYTES));
        }

        @Override
        public void set(int row, Entity value) {
            Raw.setLong(memory, writable(row) * Long.BYTES, value.toLong());
        }
    }

    public static final class OfEnum<E extends Enum<E>> extends View implements EnumColumn<E> {
        private final List<E> constants;

        OfEnum(RowRun run, MemorySegment segment, List<E> constants) {
            super(run, segment);
            this.constants = constants;
        }

        @Override
        public E get(int row) {
            return constants.get(Byte.toUnsignedInt(Raw.getByte(memory, readable(row))));
        }

        @Override
        public void set(int row, E value) {
            Raw.setByte(memory, writable(row), ordinal(value));
        }

        @Override
        public MemorySegment segment() {
            return super.segment().asReadOnly();
        }

        @SuppressWarnings("EnumOrdinal") // The ordinal is what a column stores.
        private byte ordinal(E value) {
            return (byte) constants.getFirst().getDeclaringClass().cast(value).ordinal();
        }
    }

    public static final class OfReference<R> extends View implements ReferenceColumn<R> {
        private final @Nullable Object[] column;
        private final int first;
        private final Class<R> type;

        OfReference(RowRun run, boolean writable, @Nullable Object[] column, int first, Class<R> type) {
            super(run, writable ? MemorySegment.NULL : MemorySegment.NULL.asReadOnly());
            this.column = column;
            this.first = first;
            this.type = type;
        }

        @Override
        public @Nullable R get(int row) {
            return type.cast(column[first + (int) readable(row)]);
        }

        @Override
        public void set(int row, @Nullable R value) {
            column[first + (int) writable(row)] = type.cast(value);
        }
    }
}
