/** Neighbour search: a uniform grid over copies of positions. */
@NullMarked
package dev.colonnade.core.spatial;

import org.jspecify.annotations.NullMarked;
