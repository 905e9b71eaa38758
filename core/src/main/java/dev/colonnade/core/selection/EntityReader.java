package dev.colonnade.core.selection;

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
import dev.colonnade.core.Link;
import dev.colonnade.core.Linked;
import dev.colonnade.core.LongField;
import dev.colonnade.core.Lookup;
import dev.colonnade.core.Relation;
import dev.colonnade.core.ShortField;
import dev.colonnade.core.relation.EdgeTable;
import dev.colonnade.core.relation.LinkTable;
import dev.colonnade.core.relation.Relations;
import dev.colonnade.core.storage.FieldIndex;
import dev.colonnade.core.storage.ShardRegion;
import dev.colonnade.core.storage.Storage;
import dev.colonnade.core.type.ColumnTable;
import dev.colonnade.core.type.ComponentType;
import dev.colonnade.core.type.FieldValues;
import dev.colonnade.core.type.Fields;
import dev.colonnade.core.type.Handles;
import dev.colonnade.core.type.InlineBarrier;
import dev.colonnade.core.type.Layout;
import dev.colonnade.core.type.RecordHandles;
import dev.colonnade.core.type.RowCodec;
import dev.colonnade.core.type.Shape;
import dev.colonnade.core.type.Shapes;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads entities by handle. A subclass says who may. */
public abstract class EntityReader implements Lookup {
    private static final InlineBarrier FIND_VALUE = InlineBarrier.to(MethodHandles.lookup(), "findValue");
    private static final InlineBarrier FIND_SPARSE = InlineBarrier.to(MethodHandles.lookup(), "findSparse");
    private static final InlineBarrier READ_AT =
            InlineBarrier.to(MethodHandles.lookup().in(RowCodec.class), "readAt");

    protected final Storage storage;

    private final Relations relations;

    protected EntityReader(Storage storage, Relations relations) {
        this.storage = storage;
        this.relations = relations;
    }

    /** Throws if the reader cannot be used now. */
    protected abstract void checkUsable();

    /** Returns a type that may be read on the entity at a location, which is negative for a dead one, or throws. */
    protected abstract ComponentType permit(Layout layout, int location);

    /** Returns a type for a reader that may define it. */
    protected final ComponentType permitAny(Layout layout) {
        storage.guard.checkNotReplicated("look an entity up");
        // The registry's own test sees first uses. The call that those leave in a loop would keep every check inside
        // it.
        ComponentType known = storage.types.peek(layout);
        return known != null ? known : storage.types.component(layout);
    }

    @Override
    public final boolean isAlive(Entity entity) {
        return locationOf(entity) >= 0 && !storage.indexes.isSkipped(entity.index());
    }

    @Override
    public final boolean has(Entity entity, Class<?> type) {
        int location = locationOf(entity);
        return hasAll(Shapes.of(type), entity.index(), location)
                && location >= 0
                && !storage.indexes.isSkipped(entity.index());
    }

    @Override
    public final <T> T get(Entity entity, Class<T> type) {
        Shape shape = Shapes.of(type);
        return type.cast(
                shape instanceof Layout layout
                        ? read(layout, entity.toLong())
                        : assemble(shape, entity.toLong(), locationOf(entity)));
    }

    @Override
    public final <T> Optional<T> find(Entity entity, Class<T> type) {
        return has(entity, type) ? Optional.of(get(entity, type)) : Optional.empty();
    }

    @Override
    public final float get(Entity entity, FloatField field) {
        return Float.intBitsToFloat((int) readBits(entity, ((Fields.OfFloat) field).place(), Integer.BYTES));
    }

    @Override
    public final double get(Entity entity, DoubleField field) {
        return Double.longBitsToDouble(readBits(entity, ((Fields.OfDouble) field).place(), Long.BYTES));
    }

    @Override
    public final int get(Entity entity, IntField field) {
        return (int) readBits(entity, ((Fields.OfInt) field).place(), Integer.BYTES);
    }

    @Override
    public final long get(Entity entity, LongField field) {
        return readBits(entity, ((Fields.OfLong) field).place(), Long.BYTES);
    }

    @Override
    public final short get(Entity entity, ShortField field) {
        return (short) readBits(entity, ((Fields.OfShort) field).place(), Short.BYTES);
    }

    @Override
    public final byte get(Entity entity, ByteField field) {
        return (byte) readBits(entity, ((Fields.OfByte) field).place(), Byte.BYTES);
    }

    @Override
    public final char get(Entity entity, CharField field) {
        return (char) readBits(entity, ((Fields.OfChar) field).place(), Character.BYTES);
    }

    @Override
    public final boolean get(Entity entity, BooleanField field) {
        return readBits(entity, ((Fields.OfBoolean) field).place(), Byte.BYTES) != 0;
    }

    @Override
    public final Entity get(Entity entity, EntityField field) {
        return Entity.fromLong(readBits(entity, ((Fields.OfEntity) field).place(), Long.BYTES));
    }

    @Override
    public final <E extends Enum<E>> E get(Entity entity, EnumField<E> field) {
        Fields.OfEnum<E> known = (Fields.OfEnum<E>) field;
        return known.constants().get(Byte.toUnsignedInt((byte) readBits(entity, known.place(), Byte.BYTES)));
    }

    @Override
    public final Optional<Entity> entityWith(Field field, @Nullable Object value) {
        int slot = search(field, value, null);
        return slot < 0 ? Optional.empty() : Optional.of(storage.entities.entityAt(slot));
    }

    @Override
    public final List<Entity> entitiesWith(Field field, @Nullable Object value) {
        List<Entity> found = new ArrayList<>();
        var _ = search(field, value, found);
        found.sort(Comparator.comparingInt(Entity::index));
        return found;
    }

    private int search(Field field, @Nullable Object value, @Nullable List<Entity> all) {
        checkUsable();
        if (storage.guard.replicated) {
            throw storage.guard.replicatedAccess("search the index of " + field);
        }
        Fields.Place place = Fields.placeOf(Objects.requireNonNull(field, "field"));
        ComponentType known = storage.types.peek(place.layout());
        if (known == null || !known.isIndexed(place.leaf())) {
            throw CoreError.INVALID_ARGUMENT.because(
                    field + " has no index in this world.",
                    "Before the type's first use, call world.define(Component.of("
                            + field.component().getSimpleName() + ".class).indexedBy(\"" + field.path() + "\")).");
        }
        ComponentType type = permit(place.layout(), -1);
        FieldIndex index = storage.guard.areWorkersRunning()
                ? storage.fieldIndexes.shared(type)
                : storage.fieldIndexes.current(type);
        return index.search(place.leaf(), FieldValues.convert(place.layout(), place.leaf(), value), all);
    }

    @Override
    public final <T> Linked<T> linked(Entity source, Link<T> link) {
        return walk(source, link, false);
    }

    @Override
    public final <T> Linked<T> sources(Entity target, Link<T> link) {
        return walk(target, link, true);
    }

    @Override
    public final Linked<Void> sources(Entity target, Relation relation) {
        checkUsable();
        EdgeTable table = relations.peek(relation);
        return table == null ? new LinkCursor.Empty<>(this, target) : new LinkCursor.OfSources(this, target, table);
    }

    @Override
    public final Linked<Void> children(Entity parent) {
        return sources(parent, Relation.PARENT);
    }

    private <T> Linked<T> walk(Entity start, Link<T> link, boolean backwards) {
        checkUsable();
        LinkTable table = relations.peek(link);
        return table == null
                ? new LinkCursor.Empty<>(this, start)
                : new LinkCursor.OfLinks<>(this, start, table, backwards);
    }

    private int locationOf(Entity entity) {
        checkUsable();
        ShardRegion region = storage.region;
        if (region != null) {
            storage.guard.checkNotReplicated("look an entity up");
            if (ShardRegion.isFar(entity.toLong())) {
                throw region.pastHalo("look up an entity that is gone, or");
            }
        }
        return storage.entities.locationOf(entity.toLong());
    }

    private Object read(Layout layout, long handle) {
        try {
            int location = (int) FIND_VALUE.at(layout).invokeExact(this, layout, handle);
            return READ_AT.at(layout).invokeExact(layout.codec(), columnsOf(layout), location);
        } catch (Throwable e) {
            throw Handles.unchecked(e);
        }
    }

    private long readBits(Entity entity, Fields.Place place, int width) {
        return readBits(entity.toLong(), place, width);
    }

    final long readBits(long handle, Fields.Place place, int width) {
        Layout layout = place.layout();
        try {
            int location = (int) FIND_VALUE.at(layout).invokeExact(this, layout, handle);
            return columnsOf(layout).bitsAt(location, place, width);
        } catch (Throwable e) {
            throw Handles.unchecked(e);
        }
    }

    /** Returns the location of an entity's value, or throws. */
    @SuppressWarnings("UnusedMethod") // Called through FIND_VALUE.
    private int findValue(Layout layout, long handle) throws Throwable {
        checkUsable();
        int row = storage.entities.locationOf(handle);
        ComponentType type = permit(layout, row);
        int location =
                type.sparse && row >= 0 ? (int) FIND_SPARSE.at(layout).invokeExact(this, type, (int) handle) : row;
        if (!type.columns.has(location)) {
            throw row < 0 ? Storage.dead(handle) : missing(type, handle);
        }
        return location;
    }

    @SuppressWarnings("UnusedMethod") // Called through FIND_SPARSE.
    private int findSparse(ComponentType type, int slot) {
        return storage.locateSparse(type, slot);
    }

    private ColumnTable columnsOf(Layout layout) {
        return Objects.requireNonNull(storage.types.peek(layout)).columns;
    }

    private boolean hasAll(Shape shape, int slot, int location) {
        if (shape instanceof Layout layout) {
            ComponentType type = permit(layout, location);
            return location >= 0 && storage.locate(type, slot, location) >= 0;
        }
        return !(shape instanceof Shape.Group group)
                || group.members().stream().allMatch(member -> hasAll(member, slot, location));
    }

    private Object assemble(Shape shape, long handle, int location) {
        if (location < 0) {
            throw Storage.dead(handle);
        }
        return switch (shape) {
            case Layout layout -> read(layout, handle);
            case Shape.Own _ -> Entity.fromLong(handle);
            case Shape.Maybe(Layout layout) ->
                hasAll(layout, (int) handle, location) ? Optional.of(read(layout, handle)) : Optional.empty();
            case Shape.Group(RecordHandles handles, List<Shape> members, var _) ->
                handles.build(members.stream()
                        .map(member -> assemble(member, handle, location))
                        .toList());
        };
    }

    private static ColonnadeException missing(ComponentType type, long handle) {
        return CoreError.MISSING_COMPONENT.because(
                Entity.fromLong(handle) + " has no " + type.name() + ".", "Use find or has where it may be absent.");
    }
}
