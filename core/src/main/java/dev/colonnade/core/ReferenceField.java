package dev.colonnade.core;

import dev.colonnade.core.type.Fields;

/** A reference field of a component. */
public sealed interface ReferenceField<R> extends Field permits Fields.OfReference {}
