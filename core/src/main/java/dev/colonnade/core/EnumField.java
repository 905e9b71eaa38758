package dev.colonnade.core;

import dev.colonnade.core.type.Fields;

/** An enum field of a component. */
public sealed interface EnumField<E extends Enum<E>> extends Field permits Fields.OfEnum {}
