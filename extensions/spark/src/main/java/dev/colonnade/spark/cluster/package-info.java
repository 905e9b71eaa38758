/** The Spark jobs of a sweep and of a sharded world. */
@NullMarked
package dev.colonnade.spark.cluster;

import org.jspecify.annotations.NullMarked;
