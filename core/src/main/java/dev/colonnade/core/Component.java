package dev.colonnade.core;

import dev.colonnade.core.type.ComponentSpec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Describes a component type, and names its fields for column access. A component is a record or an enum. A record's
 * fields may be primitives, enums, {@link Entity}, nested records and references; an empty record is a tag. A field of
 * a nested record is named by its path, such as {@code "min.x"}.
 *
 * <p>A descriptor is immutable and belongs to no world; see {@link World#define}. Each method that names a field throws
 * {@link CoreError#NO_SUCH_FIELD} unless the path leads to one of just that type.
 */
public sealed interface Component<T> extends ValueDescriptor<T> permits ComponentSpec {
    /**
     * Returns the default descriptor of a record or an enum.
     *
     * @throws ColonnadeException {@link CoreError#NOT_A_COMPONENT} for any other class, or {@link CoreError#NOT_OPEN}
     *     if its module does not open its package to {@code dev.colonnade.core}
     */
    static <T> Component<T> of(Class<T> type) {
        return ComponentSpec.of(type);
    }

    /** Gives the type another name, for errors, reports and snapshots. */
    Component<T> named(String name);

    /**
     * Gives the type a version, from 1 on. Raise it when stored values come to mean something else, such as another
     * unit. A snapshot of any other version then needs a {@linkplain Migrations#convert conversion}.
     */
    Component<T> version(int version);

    /** Checks every value before it is stored. The type's columns can then no longer be written raw. */
    Component<T> validatedBy(Validator<? super T> validator);

    /** Vets the values that come from a snapshot. */
    Component<T> decodedBy(Decoder<T> decoder);

    /**
     * Says how snapshots save, and checkpoints copy, the references of a class. None is needed for a {@code String}, an
     * array of primitives, or an array or a {@code List} of boxed primitives, enums, entities, strings, records that
     * could be saved as components, or further such arrays and lists.
     */
    <R> Component<T> withCodec(Class<R> reference, Codec<R> codec);

    /** Makes the type transient: snapshots leave it out, and checkpoints keep its references uncopied. */
    Component<T> notSaved();

    /** Stores the type in a sparse set, so that adding or removing it moves no row. It then has no column views. */
    Component<T> sparse();

    /**
     * Keeps an index of a field, for {@link Lookup#entityWith}. Repeat it for further fields.
     *
     * @throws ColonnadeException {@link CoreError#INVALID_ARGUMENT} for a reference other than a {@code String} or a
     *     {@code UUID}, since it could change unseen
     */
    Component<T> indexedBy(String path);

    /**
     * Makes an entity that gains this type also gain these components or bundles, and what they require, wherever it
     * lacks their types. They can be removed afterwards. Snapshots and copies get nothing added.
     *
     * @throws ColonnadeException {@link CoreError#INVALID_ARGUMENT} if a default holds a modifiable array or collection
     */
    Component<T> requires(Object... defaults);

    /**
     * Counts a {@code float} or {@code double} field of seconds down after each fixed step, and removes the component
     * once less than half a step is left.
     */
    Component<T> expiresAfter(String secondsField);

    /** Removes the component at the end of the first whole frame in which it was neither added nor written. */
    Component<T> expiresAfterFrame();

    /**
     * Makes this type, a record of one {@code long}, the world's identity. Its value, which must differ between entities,
     * then takes the place of the handle in random numbers and in the order of neighbours, events and commands. What a
     * system spawns gets one, and sums of doubles are exact. Define it before any system, grid or lattice.
     *
     * @throws ColonnadeException {@link CoreError#INVALID_ARGUMENT} for a type of any other form
     */
    Component<T> asIdentity();

    /** Returns the defaults that were given to {@link #requires}, with each bundle's members in its place. */
    List<Object> required();

    /** Returns whether the type is the {@linkplain #asIdentity identity}. */
    boolean isIdentity();

    /** Returns whether the type is stored in a sparse set. */
    boolean isSparse();

    /** Returns whether the type has no data. */
    boolean isTag();

    /** Returns whether the type is an enum, and so a state component of one byte. */
    boolean isState();

    /**
     * Returns every field, in order of declaration, with those of a nested record in its place. Each is of the subtype
     * for its Java type, such as {@link FloatField}.
     */
    List<Field> fields();

    /** Names a field of any type. */
    Field field(String path);

    /**
     * Builds a value through its constructors, from a value for each of the {@link #fields}. A number may be of any type
     * that converts exactly. The validator runs when the value is stored.
     *
     * @throws ColonnadeException {@link CoreError#INVALID_VALUE} if a value does not fit its field or a constructor
     *     throws
     */
    T create(List<? extends @Nullable Object> values);

    /** Takes a value of this type apart, into what {@link #create} takes. */
    List<@Nullable Object> valuesOf(Object component);

    /** Names a {@code float} field. */
    FloatField floatField(String path);

    /** Names a {@code double} field. */
    DoubleField doubleField(String path);

    /** Names an {@code int} field. */
    IntField intField(String path);

    /** Names a {@code long} field. */
    LongField longField(String path);

    /** Names a {@code short} field. */
    ShortField shortField(String path);

    /** Names a {@code byte} field. */
    ByteField byteField(String path);

    /** Names a {@code char} field. */
    CharField charField(String path);

    /** Names a {@code boolean} field. */
    BooleanField booleanField(String path);

    /** Names an {@link Entity} field. */
    EntityField entityField(String path);

    /** Names a field of an enum type. An enum component's own value has the path {@code "value"}. */
    <E extends Enum<E>> EnumField<E> enumField(String path, Class<E> type);

    /** Names a field that holds a reference. */
    <R> ReferenceField<R> referenceField(String path, Class<R> type);
}
