/** One shard of a world: its halo, and what it exchanges with the others. */
@NullMarked
package dev.colonnade.core.shard;

import org.jspecify.annotations.NullMarked;
