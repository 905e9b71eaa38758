/** Turns lifted lambdas into scalar and vector loops, and decides which of the two runs. Start at {@code SystemKernel}. */
@NullMarked
package dev.colonnade.scheduler.kernel;

import org.jspecify.annotations.NullMarked;
