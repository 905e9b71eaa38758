/**
 * Runs lifted graphs. A {@code StagePlanner} cuts a graph into stages, which take turns over a strip of a few hundred rows
 * and hand values on through scratch columns. Start at {@code SystemKernel}.
 */
@NullMarked
package dev.colonnade.scheduler.kernel;

import org.jspecify.annotations.NullMarked;
