/** The entry point of the benchmarks. */
@NullMarked
package dev.colonnade.bench;

import org.jspecify.annotations.NullMarked;
