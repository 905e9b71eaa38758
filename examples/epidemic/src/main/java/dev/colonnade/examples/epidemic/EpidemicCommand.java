package dev.colonnade.examples.epidemic;

import dev.colonnade.core.ErrorCode;
import dev.colonnade.data.DataError;
import dev.colonnade.data.Input;
import dev.colonnade.examples.cli.Positive;
import dev.colonnade.examples.cli.SimulationCommand;
import dev.colonnade.examples.cli.Timings;
import dev.colonnade.tools.cli.OutputFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

/** Runs an {@link Epidemic} to its end, and writes its curves. */
@Command(name = "epidemic", description = "Simulates agents that move and infect their neighbours, with lockdowns.")
public final class EpidemicCommand extends SimulationCommand {
    private static final int DAYS_PER_PROGRESS_LINE = 50;

    @Option(names = "--agents", paramLabel = "N", converter = Positive.class, description = "How many agents.")
    int agents = 1_000_000;

    @Option(
            names = "--population",
            paramLabel = "FILE",
            description = "Load the agents from CSV or Parquet, with the columns x, y and health.")
    @Nullable
    Path population;

    @Option(
            names = "--decimal-mark",
            paramLabel = "CHAR",
            description = "The population's, where 1.234 or 1,234 is ambiguous.")
    @Nullable
    Character decimalMark;

    @Option(
            names = "--delimiter",
            paramLabel = "CHAR",
            description = "What parts the population's cells, where it is not found.")
    @Nullable
    Character delimiter;

    @Option(
            names = "--record",
            paramLabel = "FILE",
            description = "Log each day's counts to Parquet or CSV as the run goes.")
    @Nullable
    Path record;

    @Option(names = "--r0", paramLabel = "R", description = "How many others one case infects if all are susceptible.")
    double r0 = 2.5;

    @Option(names = "--mixed", description = "Draw contacts from the whole population, and never lock down.")
    boolean mixed;

    @Option(
            names = "--days",
            paramLabel = "N",
            converter = Positive.class,
            description = "Stop after this many days, even if cases remain.")
    int days = 2000;

    @Option(
            names = "--csv",
            paramLabel = "FILE",
            defaultValue = "epidemic.csv",
            converter = OutputFile.class,
            description = "Where to write each day's numbers.")
    Path csv;

    @Option(
            names = "--image",
            paramLabel = "FILE",
            defaultValue = "epidemic.png",
            converter = OutputFile.class,
            description = "Where to write the curves, as a PNG.")
    Path image;

    @Override
    public Integer call() throws IOException {
        checkLimits();
        var out = out();
        try (var epidemic = start()) {
            out.printf(Locale.ROOT, "agents: %,d%nthreads: %d%n", agents, threads);
            var nanoseconds = new Timings();
            List<Epidemic.Day> course;
            // The log ends before the rewind below, which would otherwise replace its days.
            try (var _ = record == null ? null : epidemic.record(record)) {
                course = run(epidemic, nanoseconds);
            }
            var last = course.getLast();
            var checksum = epidemic.checksum();
            out.printf(Locale.ROOT, "days: %d%s%n", last.number(), last.census().isOver() ? "" : ", and cases remain");
            out.printf(Locale.ROOT, "time: %.2f ns per agent on the median day%n", nanoseconds.percentile(50) / agents);
            out.printf(
                    Locale.ROOT,
                    "memory: %,d bytes off the heap%n",
                    epidemic.world().stats().offHeapBytes());
            List<Epidemic.Day> otherwise = List.of();
            if (epidemic.undoLockdowns()) {
                err().println("rewinding to the first lockdown, to go on without it");
                otherwise = run(epidemic, new Timings());
                out.printf(
                        Locale.ROOT,
                        "share infected without lockdowns: %.4f%n",
                        otherwise.getLast().census().everInfected());
            }
            var curves = new Curves(course, otherwise);
            curves.writeCsv(csv);
            curves.writePng(image);
            out.printf(
                    Locale.ROOT,
                    "curves: %s, %s%never infected: %.4f%nchecksum: %s%n",
                    csv,
                    image,
                    last.census().everInfected(),
                    checksum);
        }
        return ExitCode.OK;
    }

    @Override
    protected boolean isBadInput(ErrorCode code) {
        return code instanceof DataError;
    }

    private Epidemic start() {
        if (population == null) {
            return new Epidemic(new Scenario(agents, r0, mixed, seed), threads);
        }
        var input = Input.of(population).onProgress(rows -> err().printf(Locale.ROOT, "loaded %,d agents%n", rows));
        input = decimalMark == null ? input : input.decimalMark(decimalMark);
        input = delimiter == null ? input : input.delimiter(delimiter);
        var world = Population.load(input, seed);
        agents = world.stats().entities();
        var scenario = new Scenario(agents, r0, mixed, seed);
        Population.stretch(world, scenario.side());
        return new Epidemic(world, scenario, threads);
    }

    private List<Epidemic.Day> run(Epidemic epidemic, Timings nanoseconds) {
        var course = new ArrayList<Epidemic.Day>();
        Epidemic.Day day;
        do {
            long start = System.nanoTime();
            day = epidemic.nextDay();
            nanoseconds.add((double) (System.nanoTime() - start));
            course.add(day);
            if (day.number() % DAYS_PER_PROGRESS_LINE == 0) {
                err().printf(
                                Locale.ROOT,
                                "day %d: %,d infectious%n",
                                day.number(),
                                day.census().infectious());
            }
        } while (day.number() < days && !day.census().isOver());
        return course;
    }

    private void checkLimits() {
        checkSize("--agents", agents, Outbreak.BYTES_PER_AGENT);
        if (agents < Outbreak.FEWEST_AGENTS) {
            throw refusal("--agents must be at least " + Outbreak.FEWEST_AGENTS);
        }
        if (!(r0 >= 0 && r0 <= Outbreak.MOST_R0)) {
            throw refusal("--r0 must be from 0 to " + Outbreak.MOST_R0);
        }
        if (population != null && isGiven("--agents")) {
            throw refusal("--agents cannot go with --population, whose rows are the agents");
        }
        if (decimalMark != null && decimalMark != '.' && decimalMark != ',') {
            throw refusal("--decimal-mark must be a point or a comma");
        }
        if (record != null && !record.toString().matches("(?i).*\\.(parquet|csv)")) {
            throw refusal("--record must end in .parquet or .csv");
        }
        List<Path> files = Stream.<@Nullable Path>of(population, record, csv, image)
                .filter(Objects::nonNull)
                .map(Objects::requireNonNull)
                .toList();
        for (int i = 0; i < files.size(); i++) {
            for (Path earlier : files.subList(0, i)) {
                if (isSameFile(earlier, files.get(i))) {
                    throw refusal("two of --population, --record, --csv and --image name the same file, " + earlier);
                }
            }
        }
    }
}
