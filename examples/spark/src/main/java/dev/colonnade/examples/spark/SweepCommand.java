package dev.colonnade.examples.spark;

import dev.colonnade.examples.cli.Positive;
import dev.colonnade.examples.epidemic.Outbreak;
import dev.colonnade.spark.Cluster;
import dev.colonnade.spark.Parameters;
import dev.colonnade.spark.Sweep;
import java.io.IOException;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

/** Runs an {@link Outbreak} for several values of R0, and prints the share that each infects. */
@Command(name = "sweep", description = "Runs the epidemic over a range of R0, with replicates, on Spark.")
final class SweepCommand extends SparkCommand {
    @Option(names = "--agents", paramLabel = "N", converter = Positive.class, description = "How many agents in a run.")
    int agents = 50_000;

    @Option(
            names = "--r0",
            paramLabel = "R",
            split = ",",
            defaultValue = "0.5,1,1.5,2,2.5,3,3.5,4",
            description = "The values of R0.")
    List<Double> r0s;

    @Option(names = "--replicates", paramLabel = "N", converter = Positive.class, description = "Runs for each value.")
    int replicates = 4;

    @Option(names = "--mixed", description = "Draw contacts from the whole population, and never lock down.")
    boolean mixed;

    @Option(names = "--days", paramLabel = "N", converter = Positive.class, description = "The most days of a run.")
    int days = 2000;

    @Option(names = "--plain", description = "Use no Spark.")
    boolean plain;

    @Option(
            names = "--out",
            paramLabel = "FILE",
            description = "Where the results go: sweep.parquet, or with --plain sweep-plain.parquet.")
    @Nullable
    String location;

    private final SortedMap<Double, DoubleSummaryStatistics> shares = new TreeMap<>();

    @Override
    public Integer call() throws IOException {
        checkLimits();
        var sweep = Sweep.of(Outbreak.Setting.class, Outbreak.class, Outbreak::simulate)
                .over(Parameters.grid(new Outbreak.Setting(agents, 0, mixed, days), Map.of("r0", r0s)))
                .replicates(replicates)
                .seed(seed)
                .threads(threads);
        return plain
                ? runHere(sweep, location == null ? "sweep-plain.parquet" : location)
                : runOnSpark(sweep, location == null ? "sweep.parquet" : location);
    }

    private int runHere(Sweep<Outbreak.Setting, Outbreak> sweep, String file) {
        long start = System.nanoTime();
        var result = sweep.run(Path.of(file));
        long nanoseconds = System.nanoTime() - start;
        result.runs().forEach(run -> count(run.parameters().r0(), run.result().everInfected()));
        return print(file, nanoseconds, result.resumed(), result.failures().size(), result.checksum());
    }

    private int runOnSpark(Sweep<Outbreak.Setting, Outbreak> sweep, String folder) throws IOException {
        try (var spark = Sessions.start(master, threads)) {
            long start = System.nanoTime();
            var result = Cluster.of(spark).run(sweep, folder);
            long nanoseconds = System.nanoTime() - start;
            for (var row : result.rows().select("r0", "everInfected").collectAsList()) {
                count(row.getDouble(0), row.getDouble(1));
            }
            return print(
                    folder, nanoseconds, result.resumed(), result.failures().size(), result.checksum());
        }
    }

    private void count(double r0, double share) {
        shares.computeIfAbsent(r0, _ -> new DoubleSummaryStatistics()).accept(share);
    }

    private int print(String results, long nanoseconds, int resumed, int failed, long checksum) {
        var out = out();
        out.println("    R0  runs  share ever infected: least    mean    most");
        shares.forEach((r0, share) -> out.printf(
                Locale.ROOT,
                "%6s %5d %27.4f %7.4f %7.4f%n",
                r0,
                share.getCount(),
                share.getMin(),
                share.getAverage(),
                share.getMax()));
        out.printf(Locale.ROOT, "resumed: %d%nfailed: %d%ntime: %.2f s%n", resumed, failed, nanoseconds / 1e9);
        out.printf(Locale.ROOT, "results: %s%nchecksum: %016x%n", results, checksum);
        return failed == 0 ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private void checkLimits() {
        checkSize("--agents", agents, Outbreak.BYTES_PER_AGENT * (master == null ? threads : 1));
        if (agents < Outbreak.FEWEST_AGENTS) {
            throw refusal("--agents must be at least " + Outbreak.FEWEST_AGENTS);
        }
        if (!r0s.stream().allMatch(r0 -> r0 >= 0 && r0 <= Outbreak.MOST_R0)) {
            throw refusal("--r0 must be from 0 to " + Outbreak.MOST_R0);
        }
        if (plain && master != null) {
            throw refusal("--plain uses no Spark, so it takes no --master");
        }
        if (location != null && !location.matches(".*\\.parquet/?")) {
            throw refusal("--out must end in .parquet");
        }
    }
}
