package dev.colonnade.examples.spark;

import dev.colonnade.examples.cli.Positive;
import dev.colonnade.spark.Cluster;
import dev.colonnade.spark.ShardResult;
import dev.colonnade.spark.Shards;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

/** Runs a {@link BreedingFlock} in shards. */
@Command(name = "shards", description = "Runs one flock, with births and deaths, cut into shards on Spark.")
final class ShardsCommand extends SparkCommand {
    /** A bird's row and its entry in the grid, with room for births and for the halo. */
    private static final long BYTES_PER_AGENT = 256;

    /** Each shard of an embedded Spark is a thread. */
    private static final int MOST_EMBEDDED_SHARDS = 256;

    @Option(
            names = "--agents",
            paramLabel = "N",
            converter = Positive.class,
            description = "How many birds at the start.")
    int agents = 1_000_000;

    @Option(names = "--steps", paramLabel = "N", converter = Positive.class, description = "How many steps.")
    int steps = 100;

    @Option(
            names = "--shards",
            paramLabel = "N",
            converter = Positive.class,
            description = "How many shards. One uses no Spark, unless there is a --master.")
    int shards = 2;

    @Option(
            names = "--folder",
            paramLabel = "FOLDER",
            description = "Where to save sets of snapshots, and to resume from.")
    @Nullable
    String folder;

    @Option(
            names = "--save-every",
            paramLabel = "N",
            converter = Positive.class,
            description = "The steps between two sets.")
    int saveEvery = 100;

    @Override
    public Integer call() throws IOException {
        checkLimits();
        Shards job = Shards.of(new BreedingFlock(agents))
                .seed(seed)
                .steps(steps)
                .saveEvery(saveEvery)
                .threads(master == null ? Math.max(1, threads / shards) : isGiven("--threads") ? threads : 1);
        ShardResult result = shards == 1 && master == null ? runHere(job) : runOnSpark(job);
        out().printf(Locale.ROOT, "shards: %d%nsteps: %d to %d%n", shards, result.firstStep(), result.steps());
        out().printf(
                        Locale.ROOT,
                        "agents: %,d%ntime: %.2f s%nchecksum: %016x%n",
                        result.entities(),
                        result.seconds(),
                        result.checksum());
        return ExitCode.OK;
    }

    private ShardResult runHere(Shards job) {
        return folder == null ? job.runWhole() : job.runLocally(1, Path.of(folder));
    }

    private ShardResult runOnSpark(Shards job) throws IOException {
        try (var spark = Sessions.start(master, shards)) {
            var cluster = Cluster.of(spark);
            return folder == null ? cluster.run(job, shards) : cluster.run(job, shards, folder);
        }
    }

    private void checkLimits() {
        checkSize("--agents", master == null ? agents : 1, BYTES_PER_AGENT);
        if (master == null && shards > MOST_EMBEDDED_SHARDS) {
            throw refusal("--shards can be at most " + MOST_EMBEDDED_SHARDS + " without a --master");
        }
        if (folder == null && isGiven("--save-every")) {
            throw refusal("--save-every needs a --folder");
        }
        if (folder != null && folder.isEmpty()) {
            throw refusal("--folder needs a name");
        }
    }
}
