package dev.colonnade.core;

import dev.colonnade.core.view.Views;

/** A checked view of an enum field, valid only inside the callback that received its {@link Rows}. */
public sealed interface EnumColumn<E extends Enum<E>> extends Column permits Views.OfEnum {
    /** Returns a row's value. */
    E get(int row);

    /** Replaces a row's value, in a view that came from {@code write}. */
    void set(int row, E value);
}
