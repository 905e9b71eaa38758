/** Decides, from declarations alone, which systems run together. */
@NullMarked
package dev.colonnade.scheduler.plan;

import org.jspecify.annotations.NullMarked;
