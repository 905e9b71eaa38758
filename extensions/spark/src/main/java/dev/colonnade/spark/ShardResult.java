package dev.colonnade.spark;

import java.io.Serializable;

/**
 * How a sharded world ended.
 *
 * @param firstStep the step at which this run took over, which is 0 unless it resumed
 * @param steps the steps that the world has taken in all
 * @param entities the entities of all shards
 * @param checksum the hash of the whole world, which is the same at any number of shards
 * @param seconds the time that this run's steps took on shard 0
 */
public record ShardResult(long firstStep, long steps, long entities, long checksum, double seconds)
        implements Serializable {}
