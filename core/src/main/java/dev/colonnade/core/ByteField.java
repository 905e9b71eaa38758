package dev.colonnade.core;

import dev.colonnade.core.type.Fields;

/** A {@code byte} field of a component. */
public sealed interface ByteField extends Field permits Fields.OfByte {}
