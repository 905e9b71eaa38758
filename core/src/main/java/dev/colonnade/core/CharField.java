package dev.colonnade.core;

import dev.colonnade.core.type.Fields;

/** A {@code char} field of a component. */
public sealed interface CharField extends Field permits Fields.OfChar {}
