package dev.colonnade.core;

import dev.colonnade.core.view.Views;

/** A checked view of a {@code long} field, valid only inside the callback that received its {@link Rows}. */
public sealed interface LongColumn extends Column permits Views.OfLong {
    /** Returns a row's value. */
    long get(int row);

    /** Replaces a row's value, in a view that came from {@code write}. */
    void set(int row, long value);
}
