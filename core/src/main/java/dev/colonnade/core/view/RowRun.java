package dev.colonnade.core.view;

import dev.colonnade.core.BooleanColumn;
import dev.colonnade.core.BooleanField;
import dev.colonnade.core.ByteColumn;
import dev.colonnade.core.ByteField;
import dev.colonnade.core.CharColumn;
import dev.colonnade.core.CharField;
import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.DoubleColumn;
import dev.colonnade.core.DoubleField;
import dev.colonnade.core.Entity;
import dev.colonnade.core.EntityColumn;
import dev.colonnade.core.EntityField;
import dev.colonnade.core.EnumColumn;
import dev.colonnade.core.EnumField;
import dev.colonnade.core.Field;
import dev.colonnade.core.FloatColumn;
import dev.colonnade.core.FloatField;
import dev.colonnade.core.IntColumn;
import dev.colonnade.core.IntField;
import dev.colonnade.core.LongColumn;
import dev.colonnade.core.LongField;
import dev.colonnade.core.ReferenceColumn;
import dev.colonnade.core.ReferenceField;
import dev.colonnade.core.Rows;
import dev.colonnade.core.ShortColumn;
import dev.colonnade.core.ShortField;
import dev.colonnade.core.change.Access;
import dev.colonnade.core.query.Conditions;
import dev.colonnade.core.storage.Chunk;
import dev.colonnade.core.storage.ColumnArrays;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.Fields;
import dev.colonnade.core.type.Handles;
import dev.colonnade.core.type.InlineBarrier;
import dev.colonnade.core.type.Shapes;
import dev.colonnade.core.type.WrittenRows;
import dev.colonnade.memory.Bits;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** A cursor's current run, as users see it. */
public final class RowRun implements Rows {
    /** Keeps read and write small enough to be inlined into users' callbacks, where their views need no allocation. */
    private static final MethodHandle FIND_SLICE = InlineBarrier.neverInlined(MethodHandles.lookup(), "findSlice");

    /** Counts up as each callback starts and ends, so it is odd during one. */
    long visit;

    int size;

    private final Access access;
    private final RowCursor cursor;
    private final List<ComponentType> opened = new ArrayList<>();
    private final List<WrittenRows> held = new ArrayList<>();
    private Bits readable = Bits.EMPTY;
    private Bits writable = Bits.EMPTY;

    RowRun(Access access, RowCursor cursor) {
        this.access = access;
        this.cursor = cursor;
    }

    /** Makes the cursor's run available, until {@link #close}. */
    public void open(Conditions conditions) {
        visit++;
        size = cursor.to - cursor.from;
        readable = conditions.readable;
        writable = conditions.writable;
    }

    public void close() {
        visit++;
        opened.clear();
        while (!held.isEmpty()) {
            held.removeLast().letGo();
        }
    }

    boolean isOpen() {
        return (visit & 1) == 1;
    }

    @Override
    public int size() {
        checkOpen();
        return size;
    }

    @Override
    public Entity entity(int row) {
        return cursor.entity(cursor.from + Objects.checkIndex(row, size()));
    }

    @Override
    public boolean has(Class<?> component) {
        checkOpen();
        ComponentType type = access.storage.types.peek(Shapes.layout(component));
        return type != null && cursor.chunk().format.firstColumn(type) > 0;
    }

    @Override
    public void copy(Field field, Object array, int offset) {
        ComponentType type = declared(field, false);
        if (offset < 0) {
            throw CoreError.INVALID_ARGUMENT.because("The offset is " + offset + ".", "Give 0 or more.");
        }
        var _ = ColumnArrays.require(field, array, (long) offset + size);
        if (!type.sparse) {
            ColumnArrays.read(field, cursor.chunk(), column(field, false), cursor.from, array, offset, size);
            return;
        }
        int column = 1 + Fields.placeOf(field).leaf();
        for (int row = 0; row < size; row++) {
            int location = access.storage.locateSparse(type, cursor.chunk().entityIndex(cursor.from + row));
            if (location < 0) {
                throw CoreError.MISSING_COMPONENT.because(
                        entity(row) + " has no " + type.name() + ".", "Require it in the query, with read.");
            }
            Chunk holder = access.storage.chunks.at(location);
            ColumnArrays.read(field, holder, column, location & Chunk.ROW_MASK, array, offset + row, 1);
        }
    }

    @Override
    public FloatColumn read(FloatField field) {
        return new Views.OfFloat(this, slice(field, false));
    }

    @Override
    public FloatColumn write(FloatField field) {
        return new Views.OfFloat(this, slice(field, true));
    }

    @Override
    public DoubleColumn read(DoubleField field) {
        return new Views.OfDouble(this, slice(field, false));
    }

    @Override
    public DoubleColumn write(DoubleField field) {
        return new Views.OfDouble(this, slice(field, true));
    }

    @Override
    public IntColumn read(IntField field) {
        return new Views.OfInt(this, slice(field, false));
    }

    @Override
    public IntColumn write(IntField field) {
        return new Views.OfInt(this, slice(field, true));
    }

    @Override
    public LongColumn read(LongField field) {
        return new Views.OfLong(this, slice(field, false));
    }

    @Override
    public LongColumn write(LongField field) {
        return new Views.OfLong(this, slice(field, true));
    }

    @Override
    public ShortColumn read(ShortField field) {
        return new Views.OfShort(this, slice(field, false));
    }

    @Override
    public ShortColumn write(ShortField field) {
        return new Views.OfShort(this, slice(field, true));
    }

    @Override
    public ByteColumn read(ByteField field) {
        return new Views.OfByte(this, slice(field, false));
    }

    @Override
    public ByteColumn write(ByteField field) {
        return new Views.OfByte(this, slice(field, true));
    }

    @Override
    public CharColumn read(CharField field) {
        return new Views.OfChar(this, slice(field, false));
    }

    @Override
    public CharColumn write(CharField field) {
        return new Views.OfChar(this, slice(field, true));
    }

    @Override
    public BooleanColumn read(BooleanField field) {
        return new Views.OfBoolean(this, slice(field, false));
    }

    @Override
    public BooleanColumn write(BooleanField field) {
        return new Views.OfBoolean(this, slice(field, true));
    }

    @Override
    public EntityColumn read(EntityField field) {
        return new Views.OfEntity(this, slice(field, false));
    }

    @Override
    public EntityColumn write(EntityField field) {
        return new Views.OfEntity(this, slice(field, true));
    }

    @Override
    public <E extends Enum<E>> EnumColumn<E> read(EnumField<E> field) {
        return new Views.OfEnum<>(this, slice(field, false), ((Fields.OfEnum<E>) field).constants());
    }

    @Override
    public <E extends Enum<E>> EnumColumn<E> write(EnumField<E> field) {
        return new Views.OfEnum<>(this, slice(field, true), ((Fields.OfEnum<E>) field).constants());
    }

    @Override
    public <R> ReferenceColumn<R> read(ReferenceField<R> field) {
        return references((Fields.OfReference<R>) field, false);
    }

    @Override
    public <R> ReferenceColumn<R> write(ReferenceField<R> field) {
        return references((Fields.OfReference<R>) field, true);
    }

    static ColonnadeException expired() {
        return CoreError.EXPIRED.because(
                "Rows or a column view were used after their callback returned.",
                "Take the view anew in each callback.");
    }

    private <R> ReferenceColumn<R> references(Fields.OfReference<R> field, boolean write) {
        int column = column(field, write);
        return new Views.OfReference<>(this, write, cursor.chunk().references[column], cursor.from, field.type());
    }

    private MemorySegment slice(Field field, boolean write) {
        try {
            return (MemorySegment) FIND_SLICE.invokeExact(this, field, write);
        } catch (Throwable e) {
            throw Handles.unchecked(e);
        }
    }

    @SuppressWarnings("UnusedMethod") // Called through FIND_SLICE.
    private MemorySegment findSlice(Field field, boolean write) {
        int column = column(field, write);
        return cursor.chunk().slice(column, cursor.from, cursor.to, write);
    }

    private ComponentType declared(Field field, boolean write) {
        checkOpen();
        ComponentType type = access.storage.types.peek(Fields.placeOf(field).layout());
        if (type == null || !(write ? writable : readable).has(type.id)) {
            throw undeclared(field, write ? "write" : "read");
        }
        return type;
    }

    private int column(Field field, boolean write) {
        ComponentType type = declared(field, write);
        if (write) {
            access.storage.guard.checkOutsideConditions();
        }
        int first = cursor.chunk().format.firstColumn(type);
        if (first == 0 || (write && type.validated)) {
            throw noColumn(type, first == 0);
        }
        if (write && (type.tracksChanged || access.undoesWrites()) && !opened.contains(type)) {
            access.openColumns(type, cursor.chunk(), cursor.from, cursor.to);
            opened.add(type);
        }
        int leaf = Fields.placeOf(field).leaf();
        // A worker cannot search the index of a type that it writes.
        if (write && type.written != null && !access.onWorker && type.isIndexed(leaf) && !held.contains(type.written)) {
            type.written.hold(cursor.chunk().id, cursor.from, cursor.to);
            held.add(type.written);
        }
        return first + leaf;
    }

    private void checkOpen() {
        if (!isOpen()) {
            throw expired();
        }
    }

    private static ColonnadeException undeclared(Field field, String term) {
        String name = field.component().getSimpleName();
        return CoreError.UNDECLARED_ACCESS.because(
                "The query does not " + term + " " + name + ", so it has no such view of " + name + "." + field.path()
                        + ".",
                "Add ." + term + "(" + name + ".class) to the query.");
    }

    private static ColonnadeException noColumn(ComponentType type, boolean absent) {
        if (type.sparse) {
            return CoreError.NO_COLUMN.because(
                    type.name() + " is sparse, so it has no columns.", "Use update or forEach.");
        }
        return absent
                ? CoreError.MISSING_COMPONENT.because("These rows have no " + type.name() + ".", "Ask rows.has first.")
                : CoreError.NO_COLUMN.because(
                        type.name() + " is validated, so its columns cannot be written raw.", "Use update or set.");
    }
}
