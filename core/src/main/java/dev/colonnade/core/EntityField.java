package dev.colonnade.core;

import dev.colonnade.core.type.Fields;

/** An {@link Entity} field of a component. */
public sealed interface EntityField extends Field permits Fields.OfEntity {}
