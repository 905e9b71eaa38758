package dev.colonnade.spark;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.spark.shard.LocalShards;
import dev.colonnade.spark.shard.ShardRun;
import dev.colonnade.spark.store.DirectoryStore;
import java.nio.file.Path;
import java.util.Objects;

/**
 * A run of one world in shards, with the same result at any number of them. It is an immutable value, so each setting
 * returns a new one. Give it to {@link Cluster#run}, or run it {@linkplain #runLocally(int) in this process}.
 */
public final class Shards {
    final ShardRun job;

    private Shards(ShardRun job) {
        this.job = job;
    }

    /** Returns a run of 100 steps with seed 0 and a thread per shard, which saves every 100 steps if it has a store. */
    public static Shards of(ShardedModel model) {
        return new Shards(new ShardRun(model, 0, 100, 100, 1));
    }

    /** Sets the world's seed. */
    public Shards seed(long seed) {
        return new Shards(new ShardRun(job.model(), seed, job.steps(), job.saveEvery(), job.threads()));
    }

    /** Sets the number of steps from the world's start, 0 or more. Each is one frame of one fixed step. */
    public Shards steps(long steps) {
        return new Shards(new ShardRun(job.model(), job.seed(), steps, job.saveEvery(), job.threads()));
    }

    /** Sets the steps between two sets of snapshots, 1 or more. The two newest sets are kept. */
    public Shards saveEvery(int steps) {
        return new Shards(new ShardRun(job.model(), job.seed(), job.steps(), steps, job.threads()));
    }

    /** Sets the threads of each shard's schedule. */
    public Shards threads(int threads) {
        return new Shards(new ShardRun(job.model(), job.seed(), job.steps(), job.saveEvery(), threads));
    }

    /** Runs the model as one plain world, which refuses nothing that shards would. */
    public ShardResult runWhole() {
        return job.runWhole();
    }

    /** Runs the shards on threads of this process. */
    public ShardResult runLocally(int shards) {
        return new LocalShards(shards).run(job, null);
    }

    /**
     * As {@link #runLocally(int)}, saving sets in a folder and resuming from the newest there. With another number of
     * shards than saved it, the borders are drawn anew, by load.
     *
     * @throws ColonnadeException {@link CoreError#SNAPSHOT_MISMATCH} if that set is of another model or seed, or is
     *     past the last step
     */
    public ShardResult runLocally(int shards, Path folder) {
        return new LocalShards(shards).run(job, new DirectoryStore(Objects.requireNonNull(folder, "folder")));
    }
}
