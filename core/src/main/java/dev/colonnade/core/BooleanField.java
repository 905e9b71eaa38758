package dev.colonnade.core;

import dev.colonnade.core.type.Fields;

/** A {@code boolean} field of a component. */
public sealed interface BooleanField extends Field permits Fields.OfBoolean {}
