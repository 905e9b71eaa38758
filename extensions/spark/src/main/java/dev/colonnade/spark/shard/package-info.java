/** Runs a sharded model, and saves and resumes its sets of snapshots. */
@NullMarked
package dev.colonnade.spark.shard;

import org.jspecify.annotations.NullMarked;
