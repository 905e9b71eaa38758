package dev.colonnade.core;

import dev.colonnade.core.type.Fields;

/** An {@code int} field of a component. */
public sealed interface IntField extends Field permits Fields.OfInt {}
