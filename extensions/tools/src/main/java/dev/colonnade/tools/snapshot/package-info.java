/** The command that lists a snapshot. */
@NullMarked
package dev.colonnade.tools.snapshot;

import org.jspecify.annotations.NullMarked;
