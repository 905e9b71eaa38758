/** The commands of {@code bench/run} that need DuckDB. */
@NullMarked
package dev.colonnade.data.cli;

import org.jspecify.annotations.NullMarked;
