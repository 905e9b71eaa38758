package dev.colonnade.core;

import dev.colonnade.core.type.Fields;

/** A {@code double} field of a component. */
public sealed interface DoubleField extends Field permits Fields.OfDouble {}
