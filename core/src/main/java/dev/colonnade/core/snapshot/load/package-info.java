/** Builds a snapshot up beside a world, checks all of it, and only then restores or imports it. */
@NullMarked
package dev.colonnade.core.snapshot.load;

import org.jspecify.annotations.NullMarked;
