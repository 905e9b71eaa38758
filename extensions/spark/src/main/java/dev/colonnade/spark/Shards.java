package dev.colonnade.spark;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.spark.shard.ShardRun;
import java.nio.file.Path;

/**
 * A run of one world in shards, with the same result at any number of them. It is an immutable value, so each setting
 * returns a new one. Give it to {@link Cluster#run}, or run it {@linkplain #runLocally(int) in this process}. Do
 * not implement it, as it may gain methods.
 */
public interface Shards extends ShardJob {
    /** Returns a run of 100 steps with seed 0 and a thread per shard, which saves every 100 steps if it has a store. */
    static Shards of(ShardedModel model) {
        return new ShardRun(model, 0, 100, 100, 1);
    }

    /** Sets the world's seed. */
    Shards seed(long seed);

    /** Sets the number of steps from the world's start, 0 or more. Each is one frame of one fixed step. */
    Shards steps(long steps);

    /** Sets the steps between two sets of snapshots, 1 or more. The two newest sets are kept. */
    Shards saveEvery(int steps);

    /** Sets the threads of each shard's schedule. */
    Shards threads(int threads);

    /** Runs the model as one plain world, which refuses nothing that shards would. */
    ShardResult runWhole();

    /** Runs the shards on threads of this process. */
    ShardResult runLocally(int shards);

    /**
     * As {@link #runLocally(int)}, saving sets in a folder and resuming from the newest there. With another number of
     * shards than saved it, the borders are drawn anew, by load.
     *
     * @throws ColonnadeException {@link CoreError#SNAPSHOT_MISMATCH} if that set is of another model or seed, or is
     *     past the last step
     */
    ShardResult runLocally(int shards, Path folder);
}
