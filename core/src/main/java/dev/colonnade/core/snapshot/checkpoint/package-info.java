/** Reusable raw copies of a running world, to rewind to. */
@NullMarked
package dev.colonnade.core.snapshot.checkpoint;

import org.jspecify.annotations.NullMarked;
