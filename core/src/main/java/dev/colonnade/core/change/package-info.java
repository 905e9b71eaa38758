/** Who is writing, when, and how to take it back: actors, change ticks and the rollback journal. */
@NullMarked
package dev.colonnade.core.change;

import org.jspecify.annotations.NullMarked;
