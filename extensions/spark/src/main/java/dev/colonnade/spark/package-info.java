/** Sweeps and sharded worlds, whose results do not depend on the number of machines. */
@NullMarked
package dev.colonnade.spark;

import org.jspecify.annotations.NullMarked;
