/** A world's types and rows, in the terms that saving and loading share. */
@NullMarked
package dev.colonnade.core.snapshot.schema;

import org.jspecify.annotations.NullMarked;
