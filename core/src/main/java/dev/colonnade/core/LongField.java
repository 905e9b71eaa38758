package dev.colonnade.core;

import dev.colonnade.core.type.Fields;

/** A {@code long} field of a component. */
public sealed interface LongField extends Field permits Fields.OfLong {}
