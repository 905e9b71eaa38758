/**
 * Reads the bytecode of an {@code update} lambda into a graph of arithmetic on columns, with no branches, calls or
 * objects left in it. Start at {@code Lifter}.
 */
@NullMarked
package dev.colonnade.scheduler.lift;

import org.jspecify.annotations.NullMarked;
