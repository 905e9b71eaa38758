package dev.colonnade.core;

import dev.colonnade.core.view.Views;

/** A checked view of a {@code char} field, valid only inside the callback that received its {@link Rows}. */
public sealed interface CharColumn extends Column permits Views.OfChar {
    /** Returns a row's value. */
    char get(int row);

    /** Replaces a row's value, in a view that came from {@code write}. */
    void set(int row, char value);
}
