package dev.colonnade.core;

import dev.colonnade.core.type.Fields;

/** A {@code float} field of a component. */
public sealed interface FloatField extends Field permits Fields.OfFloat {}
