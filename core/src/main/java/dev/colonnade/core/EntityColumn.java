package dev.colonnade.core;

import dev.colonnade.core.view.Views;

/** A checked view of an {@link Entity} field, valid only inside the callback that received its {@link Rows}. */
public sealed interface EntityColumn extends Column permits Views.OfEntity {
    /** Returns a row's value. */
    Entity get(int row);

    /** Replaces a row's value, in a view that came from {@code write}. */
    void set(int row, Entity value);
}
