package dev.colonnade.spark.cluster;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.spark.ShardResult;
import dev.colonnade.spark.SparkError;
import dev.colonnade.spark.net.Secret;
import dev.colonnade.spark.shard.ShardJob;
import dev.colonnade.spark.store.HadoopStore;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.regex.Pattern;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import scala.reflect.ClassTag;

/** Runs a sharded world as a barrier stage. Spark gives up on such a stage if it is a job's last, so this submits it again. */
public final class SparkShards {
    /** Tries in a row that save no new set. */
    private static final int MOST_TRIES = 4;

    /** The failure of a barrier task reaches the driver only as text. */
    private static final Pattern STALL = Pattern.compile("Shard \\d+ has waited \\S+ s for shard \\d+\\.");

    private static final Pattern EMBEDDED = Pattern.compile("local\\[(\\d+)");

    private static final String TASK_FAILURE = "failed barrier ResultStage";

    private SparkShards() {}

    public static ShardResult run(
            SparkSession session, ShardJob job, int shards, @Nullable String location, Duration timeout) {
        if (shards < 1) {
            throw CoreError.INVALID_ARGUMENT.because("A world cannot have " + shards + " shards.", "Give 1 or more.");
        }
        Parcel.checkSerializable(Objects.requireNonNull(job, "job"));
        var spark = JavaSparkContext.fromSparkContext(session.sparkContext());
        String processors = String.valueOf(Runtime.getRuntime().availableProcessors());
        var embedded = EMBEDDED.matcher(
                spark.master().replaceFirst("^local$", "local[1]").replace("*", processors));
        if (embedded.lookingAt() && shards > Integer.parseInt(embedded.group(1))) {
            // Spark would wait ten minutes for executors that cannot come.
            throw SparkError.JOB_FAILED.because(
                    shards + " shards need as many slots at once, and " + spark.master() + " has " + embedded.group(1)
                            + ".",
                    "Use the master local[" + shards + "], or fewer shards.");
        }
        try {
            HadoopStore store = location == null ? null : HadoopStore.at(location, spark.hadoopConfiguration());
            String newestSet = newestSet(store);
            for (int tries = 1; ; tries++) {
                // A new secret keeps out the tasks of an earlier try that are still running.
                ShardTask.End end = tryOnce(spark, new ShardTask(job, store, new Secret(), timeout), shards);
                switch (end) {
                    case ShardTask.Finished finished -> {
                        return finished.result();
                    }
                    case ShardTask.Faulted fault ->
                        throw fault.code()
                                .because(
                                        fault.detail(),
                                        fault.hint(),
                                        new Exception("On the executor: " + fault.trace()));
                    case ShardTask.Interrupted interrupted -> {
                        String before = newestSet;
                        newestSet = newestSet(store);
                        tries = newestSet.equals(before) ? tries : 0;
                        report(interrupted.reason(), tries);
                    }
                }
            }
        } catch (IOException e) {
            throw CoreError.IO_FAILED.because(
                    "The folder " + location + " cannot be used: " + e + ".", "Check its name and its permissions.", e);
        }
    }

    static ColonnadeException stalled(String detail) {
        return SparkError.SHARD_STALLED.because(
                detail,
                "That shard, or one that it waits for, hangs. If a step really takes so long, raise Cluster.timeout.");
    }

    private static ShardTask.End tryOnce(JavaSparkContext spark, ShardTask task, int shards) {
        ClassTag<Parcel<ShardTask.End>> tag = ClassTag.apply(Parcel.class);
        var stage = spark.parallelize(Collections.nCopies(shards, 0), shards)
                .rdd()
                .barrier()
                .mapPartitions(task, false, tag);
        try {
            List<ShardTask.End> ends = Jobs.collect(JavaRDD.fromRDD(stage, tag), () -> {});
            return Collections.min(ends, Comparator.comparingInt(SparkShards::distanceFromCause));
        } catch (ExecutionException e) {
            String reason = Jobs.reason(e);
            var stall = STALL.matcher(reason);
            if (stall.find()) {
                throw stalled(stall.group());
            }
            if (!reason.contains(TASK_FAILURE)) {
                throw SparkError.JOB_FAILED.because(
                        "Spark did not run the " + shards + " shards: " + reason,
                        "They need a slot each at once, and no dynamic allocation.",
                        e);
            }
            return new ShardTask.Interrupted(reason, false);
        }
    }

    private static int distanceFromCause(ShardTask.End end) {
        return switch (end) {
            case ShardTask.Faulted _ -> 0;
            case ShardTask.Interrupted interrupted -> interrupted.isPeers() ? 2 : 1;
            case ShardTask.Finished _ -> 3;
        };
    }

    private static void report(String reason, int tries) {
        if (tries == MOST_TRIES) {
            throw SparkError.JOB_FAILED.because(
                    "The shards failed " + tries + " times without saving a new set. The last time: " + reason,
                    "Check that the executors reach each other and the folder, and run the job again to go on.");
        }
        System.getLogger(SparkShards.class.getName()).log(Level.WARNING, "Starting the shards again. " + reason);
    }

    private static String newestSet(@Nullable HadoopStore store) throws IOException {
        List<String> names = store == null ? List.of() : store.list();
        return names.stream()
                .filter(name -> name.endsWith(".set"))
                .max(Comparator.naturalOrder())
                .orElse("");
    }
}
