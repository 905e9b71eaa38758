package dev.colonnade.core;

import dev.colonnade.core.selection.LiveSelection;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The live result of a query: each call sees the world as it is then. The order of the entities depends only on the
 * history of operations. The batch changes apply to all of the entities or, if refused, to none.
 *
 * <p>A visitor may replace values, but a structural change while it runs throws {@link CoreError#STRUCTURAL_CHANGE}:
 * record it in {@link Commands}. The batch changes are always structural.
 */
public sealed interface Selection permits LiveSelection {
    /** Returns the number of entities. */
    int count();

    /** Returns how many of the entities hold each constant of an enum component, in the constants' order. */
    <E extends Enum<E>> Map<E, Integer> countBy(Class<E> component);

    /** Returns how many of the entities have each constant in a field, in the constants' order. */
    <E extends Enum<E>> Map<E, Integer> countBy(EnumField<E> field);

    /**
     * Returns the sum of a number or a boolean, which counts as 1 or 0, over the entities that have it. Floats are added
     * as doubles, in an order that is the same on every processor. In a world with an {@linkplain Component#asIdentity
     * identity} the sum is rounded only once, so no order shows.
     */
    double sum(Field field);

    /** Returns the exact sum. */
    long sum(IntField field);

    /**
     * Returns the exact sum.
     *
     * @throws ColonnadeException {@link CoreError#LIMIT_EXCEEDED} if it is too large for a {@code long}
     */
    long sum(LongField field);

    /** Returns the {@link #sum(Field) sum} over the number of entities that have the field, or NaN if none has. */
    double mean(Field field);

    /** Returns the least value, as the nearest {@code double}. It is NaN if a value is, or no entity has the field. */
    double min(Field field);

    /** As {@link #min}, for the greatest value. */
    double max(Field field);

    /** Returns the handles, in a new list. */
    List<Entity> entities();

    /** Visits every entity. */
    void forEach(Consumer<Entity> visitor);

    /** Visits every entity that also has a component, or a bundle's. */
    <A> void forEach(Class<A> a, Visitor.Of1<A> visitor);

    /** Visits every entity that also has two components or bundles. */
    <A, B> void forEach(Class<A> a, Class<B> b, Visitor.Of2<A, B> visitor);

    /** Visits every entity that also has three components or bundles. */
    <A, B, C> void forEach(Class<A> a, Class<B> b, Class<C> c, Visitor.Of3<A, B, C> visitor);

    /** Visits the entities a run of rows at a time, with the columns that the query reads and writes. */
    void columns(Consumer<Rows> visitor);

    /**
     * Returns the same entities in a random order, which depends only on the seed and on the usual order. In an ordered
     * selection, each call fixes the order before its first visit, {@link #columns} gets one row at a time, and the
     * batch changes take no notice of the order. A further order replaces this one.
     */
    Selection shuffled(long seed);

    /**
     * Returns those of the entities that have a field, ordered by it as its boxed type compares, so with NaN last. Ties
     * keep the usual order. The field cannot be a reference. See {@link #shuffled} for what an order affects.
     */
    Selection sortedBy(Field field);

    /** As {@link #sortedBy}, with the greatest value first. */
    Selection sortedByDescending(Field field);

    /**
     * Copies fields of every entity that has them all to the start of a segment, as an array of C structs: in the order
     * given, in native byte order, each aligned to its own size, and the struct padded to its widest field. An enum is
     * one byte, its ordinal, and an {@link Entity} eight. Padding is left as it was.
     *
     * @return the number of entities
     * @throws ColonnadeException {@link CoreError#INVALID_ARGUMENT} if the segment is too small, before anything is
     *     written
     */
    int pack(MemorySegment target, Field... fields);

    /** Adds or replaces a component, or each of a bundle's, on every entity. */
    void set(Object component);

    /** Removes a component, or each of a bundle's, from every entity. */
    void remove(Class<?> type);

    /** Despawns every entity, with its descendants. */
    void despawn();
}
