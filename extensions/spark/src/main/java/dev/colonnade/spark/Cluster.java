package dev.colonnade.spark;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.spark.cluster.SparkShards;
import dev.colonnade.spark.cluster.SparkSweep;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Runs sweeps and sharded worlds on Spark. It is an immutable value, and the caller stops the session.
 *
 * <p>A location is a path or a URI, such as {@code hdfs:///runs/flu.parquet}, that the driver and all executors can reach.
 */
public final class Cluster {
    /**
     * How a sweep ended, as in {@link Sweep.Result}.
     *
     * @param rows the Parquet files' rows, in no particular order
     */
    public record Result<P>(Dataset<Row> rows, List<Sweep.Failure<P>> failures, int resumed, long checksum) {}

    private final SparkSession session;
    private final Duration timeout;

    private Cluster(SparkSession session, Duration timeout) {
        this.session = session;
        this.timeout = timeout;
    }

    /** Uses a session's executors. */
    public static Cluster of(SparkSession session) {
        return new Cluster(Objects.requireNonNull(session, "session"), Duration.ofMinutes(10));
    }

    /** Says how long a shard waits for another, by default ten minutes. It must cover the slowest step, and the set-up. */
    public Cluster timeout(Duration timeout) {
        if (!timeout.isPositive()) {
            throw CoreError.INVALID_ARGUMENT.because(
                    "A shard cannot wait for " + timeout + ".", "Give a positive time.");
        }
        return new Cluster(session, timeout);
    }

    /**
     * Runs a sweep as {@link Sweep#run(java.nio.file.Path)} does, with the same results. Each form resumes what the other
     * began. The location ends in {@code .parquet}, and becomes a folder of such files.
     *
     * @throws ColonnadeException {@link SparkError#NOT_SERIALIZABLE}, {@link SparkError#OTHER_SWEEP}, {@link
     *     SparkError#JOB_FAILED} or {@link CoreError#IO_FAILED}
     */
    public <P> Result<P> run(Sweep<P, ?> sweep, String location) {
        return SparkSweep.run(session, sweep.plan, sweep.listener, Objects.requireNonNull(location, "location"));
    }

    /**
     * Runs a sharded world, with a task for each shard. The cluster needs a slot for each at once. After a lost executor,
     * it starts again from step 0.
     *
     * @throws ColonnadeException {@link SparkError#NOT_SERIALIZABLE}, {@link SparkError#SHARD_STALLED}, {@link
     *     SparkError#JOB_FAILED}, the one that a shard threw, or for any other exception {@link SparkError#SHARD_FAILED}
     */
    public ShardResult run(Shards run, int shards) {
        return SparkShards.run(session, run.job, shards, null, timeout);
    }

    /**
     * As {@link #run(Shards, int)}, with a folder for its sets of snapshots. It goes on from the newest one there,
     * at the start and after a lost executor.
     */
    public ShardResult run(Shards run, int shards, String location) {
        return SparkShards.run(session, run.job, shards, Objects.requireNonNull(location, "location"), timeout);
    }
}
