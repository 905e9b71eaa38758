package dev.colonnade.core;

import dev.colonnade.core.view.Views;

/** A checked view of a {@code float} field, valid only inside the callback that received its {@link Rows}. */
public sealed interface FloatColumn extends Column permits Views.OfFloat {
    /** Returns a row's value. */
    float get(int row);

    /** Replaces a row's value, in a view that came from {@code write}. */
    void set(int row, float value);
}
