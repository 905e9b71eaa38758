/** The command that lists a snapshot. */
@NullMarked
package dev.colonnade.bench.snapshot;

import org.jspecify.annotations.NullMarked;
