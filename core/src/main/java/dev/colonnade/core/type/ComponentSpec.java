package dev.colonnade.core.type;

import dev.colonnade.core.BooleanField;
import dev.colonnade.core.ByteField;
import dev.colonnade.core.CharField;
import dev.colonnade.core.Component;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.DoubleField;
import dev.colonnade.core.Entity;
import dev.colonnade.core.EntityField;
import dev.colonnade.core.EnumField;
import dev.colonnade.core.Field;
import dev.colonnade.core.FloatField;
import dev.colonnade.core.IntField;
import dev.colonnade.core.LongField;
import dev.colonnade.core.ReferenceField;
import dev.colonnade.core.ShortField;
import dev.colonnade.memory.Varargs;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A component type's descriptor. */
public final class ComponentSpec<T> extends ValueSpec<T, Component<T>> implements Component<T> {
    private final boolean isSparse;
    private final Lifecycle lifecycle;
    private final List<Integer> indexedLeaves;

    private ComponentSpec(
            Class<T> type, ValueRules<T> rules, boolean isSparse, List<Integer> indexedLeaves, Lifecycle lifecycle) {
        super(type, rules);
        this.isSparse = isSparse;
        this.lifecycle = lifecycle;
        this.indexedLeaves = indexedLeaves;
    }

    public static <T> ComponentSpec<T> of(Class<T> type) {
        Shapes.layout(type);
        return new ComponentSpec<>(type, ValueRules.defaults(type), false, List.of(), Lifecycle.PLAIN);
    }

    @Override
    public Component<T> sparse() {
        return new ComponentSpec<>(type(), rules(), true, indexedLeaves, lifecycle);
    }

    @Override
    public Component<T> requires(Object... defaults) {
        return with(lifecycle.requiring(type(), Varargs.copy(defaults, "defaults")));
    }

    @Override
    public Component<T> expiresAfter(String secondsField) {
        return with(lifecycle.countingDown(type(), secondsField));
    }

    @Override
    public Component<T> expiresAfterFrame() {
        return with(lifecycle.forOneFrame());
    }

    @Override
    public Component<T> asIdentity() {
        return with(lifecycle.identifying(type()));
    }

    @Override
    public boolean isIdentity() {
        return lifecycle.identifies();
    }

    public Lifecycle lifecycle() {
        return lifecycle;
    }

    @Override
    public List<Object> required() {
        return lifecycle.required();
    }

    @Override
    public Component<T> indexedBy(String path) {
        Field field = field(path);
        if (field instanceof ReferenceField && field.type() != String.class && field.type() != UUID.class) {
            throw CoreError.INVALID_ARGUMENT.because(
                    field + " cannot be indexed, because a " + field.type().getSimpleName() + " could change unseen.",
                    "Index a primitive, an enum, an Entity, a String or a UUID.");
        }
        Set<Integer> leaves = new TreeSet<>(indexedLeaves);
        leaves.add(Fields.placeOf(field).leaf());
        return new ComponentSpec<>(type(), rules(), isSparse, List.copyOf(leaves), lifecycle);
    }

    /** Returns the positions of the indexed fields, in ascending order. */
    public List<Integer> indexedLeaves() {
        return indexedLeaves;
    }

    @Override
    public boolean isSparse() {
        return isSparse;
    }

    @Override
    public boolean isTag() {
        return Shapes.layout(type()).leaves().isEmpty();
    }

    @Override
    public boolean isState() {
        return type().isEnum();
    }

    @Override
    public List<Field> fields() {
        return Fields.of(Shapes.layout(type()));
    }

    @Override
    public Field field(String path) {
        return Fields.named(Shapes.layout(type()), Objects.requireNonNull(path, "path"));
    }

    @Override
    public T create(List<? extends @Nullable Object> values) {
        return type().cast(FieldValues.build(Shapes.layout(type()), Objects.requireNonNull(values, "values")));
    }

    @Override
    public List<@Nullable Object> valuesOf(Object component) {
        return FieldValues.split(Shapes.layout(type()), component);
    }

    @Override
    public FloatField floatField(String path) {
        return new Fields.OfFloat(Fields.locate(type(), path, float.class));
    }

    @Override
    public DoubleField doubleField(String path) {
        return new Fields.OfDouble(Fields.locate(type(), path, double.class));
    }

    @Override
    public IntField intField(String path) {
        return new Fields.OfInt(Fields.locate(type(), path, int.class));
    }

    @Override
    public LongField longField(String path) {
        return new Fields.OfLong(Fields.locate(type(), path, long.class));
    }

    @Override
    public ShortField shortField(String path) {
        return new Fields.OfShort(Fields.locate(type(), path, short.class));
    }

    @Override
    public ByteField byteField(String path) {
        return new Fields.OfByte(Fields.locate(type(), path, byte.class));
    }

    @Override
    public CharField charField(String path) {
        return new Fields.OfChar(Fields.locate(type(), path, char.class));
    }

    @Override
    public BooleanField booleanField(String path) {
        return new Fields.OfBoolean(Fields.locate(type(), path, boolean.class));
    }

    @Override
    public EntityField entityField(String path) {
        return new Fields.OfEntity(Fields.locate(type(), path, Entity.class));
    }

    @Override
    public <E extends Enum<E>> EnumField<E> enumField(String path, Class<E> constants) {
        return new Fields.OfEnum<>(Fields.locate(type(), path, constants), List.of(constants.getEnumConstants()));
    }

    @Override
    public <R> ReferenceField<R> referenceField(String path, Class<R> reference) {
        return new Fields.OfReference<>(Fields.locate(type(), path, reference), reference);
    }

    @Override
    public String toString() {
        return "Component[" + name() + "]";
    }

    @Override
    Component<T> with(ValueRules<T> changed) {
        return new ComponentSpec<>(type(), changed, isSparse, indexedLeaves, lifecycle);
    }

    private Component<T> with(Lifecycle changed) {
        return new ComponentSpec<>(type(), rules(), isSparse, indexedLeaves, changed);
    }

    @Override
    Object ownSetting() {
        return List.of(isSparse, indexedLeaves, lifecycle);
    }
}
