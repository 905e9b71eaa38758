/** Time, and the random numbers that follow from it. */
@NullMarked
package dev.colonnade.scheduler.clock;

import org.jspecify.annotations.NullMarked;
