package dev.colonnade.core;

import dev.colonnade.core.view.Views;
import org.jspecify.annotations.Nullable;

/** A checked view of a reference field, valid only inside the callback that received its {@link Rows}. */
public sealed interface ReferenceColumn<R> permits Views.OfReference {
    /** Returns a row's value. */
    @Nullable
    R get(int row);

    /** Replaces a row's value, in a view that came from {@code write}. */
    void set(int row, @Nullable R value);
}
