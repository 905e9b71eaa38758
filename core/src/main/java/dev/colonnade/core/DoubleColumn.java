package dev.colonnade.core;

import dev.colonnade.core.view.Views;

/** A checked view of a {@code double} field, valid only inside the callback that received its {@link Rows}. */
public sealed interface DoubleColumn extends Column permits Views.OfDouble {
    /** Returns a row's value. */
    double get(int row);

    /** Replaces a row's value, in a view that came from {@code write}. */
    void set(int row, double value);
}
