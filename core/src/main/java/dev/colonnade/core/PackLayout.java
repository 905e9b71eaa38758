package dev.colonnade.core;

import dev.colonnade.core.selection.StructLayout;

/** Where {@link Selection#pack} puts some fields, as a vertex format or a native struct needs to be told. */
public sealed interface PackLayout permits StructLayout {
    /**
     * Returns the layout of these fields, in this order.
     *
     * @throws ColonnadeException {@link CoreError#NO_COLUMN} for a reference, or {@link CoreError#INVALID_ARGUMENT} for
     *     no field at all
     */
    static PackLayout of(Field... fields) {
        return StructLayout.of(fields);
    }

    /** Returns the bytes from one entity's struct to the next. */
    int stride();

    /**
     * Returns the bytes from the start of a struct to a field, or to the first copy of one that is given twice.
     *
     * @throws ColonnadeException {@link CoreError#NO_SUCH_FIELD} if it is not one of the layout's
     */
    int offset(Field field);
}
