package dev.colonnade.core;

import dev.colonnade.core.view.Views;

/** A checked view of a {@code boolean} field, valid only inside the callback that received its {@link Rows}. */
public sealed interface BooleanColumn extends Column permits Views.OfBoolean {
    /** Returns a row's value. */
    boolean get(int row);

    /** Replaces a row's value, in a view that came from {@code write}. */
    void set(int row, boolean value);
}
