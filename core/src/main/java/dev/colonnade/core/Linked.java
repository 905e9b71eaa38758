package dev.colonnade.core;

import dev.colonnade.core.selection.LinkCursor;

/**
 * A cursor over the other ends of one entity's links or edges; see {@link Lookup#linked}. It is for one thread.
 *
 * <p>{@code has} and {@code get} read the entity at the other end, as those of the {@link Lookup} do: a worker system
 * declares the types with {@code looksUp}. {@link Disabled} entities are included. Reading without a current entity
 * throws {@link CoreError#EXPIRED}, and so does any use after a restore or a rewind.
 *
 * @param <T> the record that each link carries, or {@code Void}
 */
public sealed interface Linked<T> permits LinkCursor {
    /** Moves to the next entity, and returns whether there is one. The current one may be cut off or despawned first. */
    boolean next();

    /** Returns the entity at the other end. */
    Entity entity();

    /**
     * Returns the link's record.
     *
     * @throws ColonnadeException {@link CoreError#INVALID_ARGUMENT} if it carries none
     */
    T value();

    /** Returns whether the other end has a component. */
    boolean has(Class<?> type);

    /**
     * Returns a copy of the other end's component, or a bundle of them.
     *
     * @throws ColonnadeException {@link CoreError#MISSING_COMPONENT}
     */
    <C> C get(Class<C> type);

    /** Returns a field of the other end. */
    float get(FloatField field);

    /** Returns a field of the other end. */
    double get(DoubleField field);

    /** Returns a field of the other end. */
    int get(IntField field);

    /** Returns a field of the other end. */
    long get(LongField field);

    /** Returns a field of the other end. */
    short get(ShortField field);

    /** Returns a field of the other end. */
    byte get(ByteField field);

    /** Returns a field of the other end. */
    char get(CharField field);

    /** Returns a field of the other end. */
    boolean get(BooleanField field);

    /** Returns a field of the other end. */
    Entity get(EntityField field);

    /** Returns a field of the other end. */
    <E extends Enum<E>> E get(EnumField<E> field);
}
