/** The entry point behind {@code bench/run}. */
@NullMarked
package dev.colonnade.bench;

import org.jspecify.annotations.NullMarked;
