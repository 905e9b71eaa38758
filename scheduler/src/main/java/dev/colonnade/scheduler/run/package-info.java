/** Runs frames. */
@NullMarked
package dev.colonnade.scheduler.run;

import org.jspecify.annotations.NullMarked;
