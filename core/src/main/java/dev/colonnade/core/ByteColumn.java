package dev.colonnade.core;

import dev.colonnade.core.view.Views;

/** A checked view of a {@code byte} field, valid only inside the callback that received its {@link Rows}. */
public sealed interface ByteColumn extends Column permits Views.OfByte {
    /** Returns a row's value. */
    byte get(int row);

    /** Replaces a row's value, in a view that came from {@code write}. */
    void set(int row, byte value);
}
