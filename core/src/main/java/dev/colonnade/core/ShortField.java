package dev.colonnade.core;

import dev.colonnade.core.type.Fields;

/** A {@code short} field of a component. */
public sealed interface ShortField extends Field permits Fields.OfShort {}
