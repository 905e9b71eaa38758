/** A sweep and a sharded world on Spark, which {@code bench/run} starts. */
@NullMarked
package dev.colonnade.examples.spark;

import org.jspecify.annotations.NullMarked;
