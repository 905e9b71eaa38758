/** A system's declarations, the access checks on each thread, and the transaction of a run. */
@NullMarked
package dev.colonnade.core.system;

import org.jspecify.annotations.NullMarked;
