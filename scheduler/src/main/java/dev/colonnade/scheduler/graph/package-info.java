/** What a lifted lambda computes for one row, as a graph with no branches or calls of user code left in it. */
@NullMarked
package dev.colonnade.scheduler.graph;

import org.jspecify.annotations.NullMarked;
