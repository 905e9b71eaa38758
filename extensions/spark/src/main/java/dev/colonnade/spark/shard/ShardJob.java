package dev.colonnade.spark.shard;

import dev.colonnade.core.Shard;
import dev.colonnade.spark.ShardResult;
import dev.colonnade.spark.store.SnapshotStore;
import java.io.IOException;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** The work of a sharded world, to be run once for each shard, all at the same time. */
@FunctionalInterface
public interface ShardJob extends Serializable {
    /**
     * Runs one shard to the last step, from the store's newest whole set if it has one. Every shard returns the same.
     *
     * @param store where sets of snapshots go, or null to save none
     * @throws IOException if the exchange or the store fails, after which all shards may be run again
     */
    ShardResult run(Shard.Peers exchange, @Nullable SnapshotStore store) throws IOException;
}
