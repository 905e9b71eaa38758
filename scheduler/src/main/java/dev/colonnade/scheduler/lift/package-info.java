/**
 * Reads the bytecode of a system's lambda into a graph. Start at {@code Lifter}. The lambda is the meaning: wherever it
 * does something that the graph cannot express, the rows that get there exit, and the lambda is called for them.
 */
@NullMarked
package dev.colonnade.scheduler.lift;

import org.jspecify.annotations.NullMarked;
