package dev.colonnade.spark;

import dev.colonnade.core.Shard;

/** One shard's connections to the others, as a {@link ShardJob} is given them. No message is changed once sent. */
public interface Exchange extends Shard.Peers {}
