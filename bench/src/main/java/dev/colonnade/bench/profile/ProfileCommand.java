package dev.colonnade.bench.profile;

import dev.colonnade.bench.compare.library.Libraries;
import dev.colonnade.bench.compare.measure.ForkedLibrary;
import dev.colonnade.bench.compare.measure.JmhFork;
import dev.colonnade.bench.compare.workload.Workload;
import dev.colonnade.bench.jmh.JmhCommand;
import dev.colonnade.examples.cli.Positive;
import dev.colonnade.tools.cli.Subcommand;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.openjdk.jmh.runner.NoBenchmarksException;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs a benchmark under {@link FlameGraphProfiler}. */
@Command(name = "profile", description = "Writes a flame graph of a benchmark, for CPU time or allocation.")
public final class ProfileCommand extends Subcommand {
    private static final int WARM_UP_SECONDS = 3;

    enum Event {
        CPU,
        ALLOC
    }

    @Parameters(
            paramLabel = "BENCHMARK",
            description = "A workload of 'compare', such as iterate-1m, or a pattern of names from 'jmh -l'.")
    String benchmark;

    @Option(names = "--event", description = "What to sample: cpu or alloc.")
    Event event = Event.CPU;

    @Option(names = "--library", paramLabel = "NAME", description = "The JVM library that runs a workload.")
    String library = "colonnade";

    @Option(names = "--seconds", paramLabel = "N", converter = Positive.class, description = "How long to sample.")
    int seconds = 5;

    @Option(
            names = "--folder",
            paramLabel = "FOLDER",
            description = "Where to write the graphs, one for each benchmark.")
    Path folder = Path.of(".");

    @Override
    public Integer call() throws RunnerException {
        if (!Files.isDirectory(folder) || !Files.isWritable(folder)) {
            throw refusal("'" + folder + "' is not a folder that can be written");
        }
        var options = Workload.named(benchmark)
                .map(this::workloadOptions)
                .orElseGet(this::patternOptions)
                .addProfiler(FlameGraphProfiler.class, event.name().toLowerCase(Locale.ROOT) + "," + folder)
                .jvmArgsAppend("-XX:+UnlockDiagnosticVMOptions", "-XX:+DebugNonSafepoints")
                .forks(1)
                .warmupIterations(WARM_UP_SECONDS)
                .warmupTime(TimeValue.seconds(1))
                .measurementIterations(1)
                .measurementTime(TimeValue.seconds(seconds))
                .shouldFailOnError(true);
        try {
            new Runner(options.build()).run();
        } catch (NoBenchmarksException _) {
            throw refusal("'" + benchmark + "' is neither a workload of 'compare' nor a benchmark in 'jmh -l'");
        }
        return ExitCode.OK;
    }

    private ChainedOptionsBuilder workloadOptions(Workload workload) {
        if (workload.kind() == Workload.Kind.LAUNCH) {
            throw refusal(workload.id() + " happens once in a process, and a profile needs work that repeats");
        }
        for (var candidate : Libraries.all()) {
            if (candidate instanceof ForkedLibrary jvm && jvm.id().equalsIgnoreCase(library)) {
                if (!jvm.takes(workload)) {
                    throw refusal(jvm.name() + " has no part in " + workload.id());
                }
                jvm.whyNot(workload).ifPresent(reason -> {
                    throw refusal(reason);
                });
                return JmhFork.options(jvm, workload, JmhFork.flags(true));
            }
        }
        throw refusal("'" + library + "' is not a JVM library of 'compare'");
    }

    private ChainedOptionsBuilder patternOptions() {
        try {
            return new OptionsBuilder()
                    .include(Pattern.compile(benchmark).pattern())
                    .exclude(JmhCommand.OTHER_BENCHMARKS);
        } catch (PatternSyntaxException e) {
            throw refusal("'" + benchmark + "' is not a regular expression: " + e.getDescription());
        }
    }
}
