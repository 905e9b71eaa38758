/** Writes a world, or some of its entities, as a snapshot. */
@NullMarked
package dev.colonnade.core.snapshot.save;

import org.jspecify.annotations.NullMarked;
