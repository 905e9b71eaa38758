package dev.colonnade.core;

import dev.colonnade.core.view.Views;

/** A checked view of an {@code int} field, valid only inside the callback that received its {@link Rows}. */
public sealed interface IntColumn extends Column permits Views.OfInt {
    /** Returns a row's value. */
    int get(int row);

    /** Replaces a row's value, in a view that came from {@code write}. */
    void set(int row, int value);
}
