package dev.colonnade.core;

import dev.colonnade.core.view.Views;

/** A checked view of a {@code short} field, valid only inside the callback that received its {@link Rows}. */
public sealed interface ShortColumn extends Column permits Views.OfShort {
    /** Returns a row's value. */
    short get(int row);

    /** Replaces a row's value, in a view that came from {@code write}. */
    void set(int row, short value);
}
