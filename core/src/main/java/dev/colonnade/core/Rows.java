package dev.colonnade.core;

import dev.colonnade.core.view.RowRun;

/**
 * A run of at most 4,096 adjacent rows, valid only inside the callback that receives it. {@code read} needs the
 * component in the query's read, write or optional terms. {@code write} needs it in the write terms, and marks the
 * whole run as changed.
 *
 * <p>A view of an undeclared component is refused with {@link CoreError#UNDECLARED_ACCESS}. One of a sparse component,
 * or a writable one of a validated component, is refused with {@link CoreError#NO_COLUMN}. Use after the callback
 * throws {@link CoreError#EXPIRED}, and a row outside the run {@link IndexOutOfBoundsException}.
 */
public sealed interface Rows permits RowRun {
    /** Returns the number of rows. */
    int size();

    /** Returns the entity in a row. */
    Entity entity(int row);

    /** Returns whether these rows have columns for a component. */
    boolean has(Class<?> type);

    /**
     * Copies any field of these rows, a sparse component's too, into an array of the field's {@linkplain Field#type
     * type}, from an offset on. It is declared as a read is.
     *
     * @throws ColonnadeException {@link CoreError#INVALID_ARGUMENT} if the array is of another type or too short
     */
    void copy(Field field, Object array, int offset);

    /** Returns a read-only view. */
    FloatColumn read(FloatField field);

    /** Returns a writable view. */
    FloatColumn write(FloatField field);

    /** Returns a read-only view. */
    DoubleColumn read(DoubleField field);

    /** Returns a writable view. */
    DoubleColumn write(DoubleField field);

    /** Returns a read-only view. */
    IntColumn read(IntField field);

    /** Returns a writable view. */
    IntColumn write(IntField field);

    /** Returns a read-only view. */
    LongColumn read(LongField field);

    /** Returns a writable view. */
    LongColumn write(LongField field);

    /** Returns a read-only view. */
    ShortColumn read(ShortField field);

    /** Returns a writable view. */
    ShortColumn write(ShortField field);

    /** Returns a read-only view. */
    ByteColumn read(ByteField field);

    /** Returns a writable view. */
    ByteColumn write(ByteField field);

    /** Returns a read-only view. */
    CharColumn read(CharField field);

    /** Returns a writable view. */
    CharColumn write(CharField field);

    /** Returns a read-only view. */
    BooleanColumn read(BooleanField field);

    /** Returns a writable view. */
    BooleanColumn write(BooleanField field);

    /** Returns a read-only view. */
    EntityColumn read(EntityField field);

    /** Returns a writable view. */
    EntityColumn write(EntityField field);

    /** Returns a read-only view. */
    <E extends Enum<E>> EnumColumn<E> read(EnumField<E> field);

    /** Returns a writable view. */
    <E extends Enum<E>> EnumColumn<E> write(EnumField<E> field);

    /** Returns a read-only view. */
    <R> ReferenceColumn<R> read(ReferenceField<R> field);

    /** Returns a writable view. */
    <R> ReferenceColumn<R> write(ReferenceField<R> field);
}
