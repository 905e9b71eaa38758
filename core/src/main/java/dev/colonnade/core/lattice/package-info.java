/** Lattices: indexes from integer cells to the agents in them and to their own records. */
@NullMarked
package dev.colonnade.core.lattice;

import org.jspecify.annotations.NullMarked;
