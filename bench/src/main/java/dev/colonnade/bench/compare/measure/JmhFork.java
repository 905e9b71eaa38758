package dev.colonnade.bench.compare.measure;

import dev.colonnade.bench.compare.workload.Workload;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs one workload of one library in a JVM of its own, so that no library's profile shapes another's code. */
public final class JmhFork {
    /** A fixed heap never shrinks between samples. Huge pages give the heap what Colonnade asks for off it. */
    private static final List<String> HEAP =
            List.of("-Xms4g", "-Xmx4g", "-XX:+IgnoreUnrecognizedVMOptions", "-XX:+UseTransparentHugePages");

    /**
     * G1 puts an array of over half a region at the start of one. On huge pages, the same index of several such arrays then
     * shares its low address bits, which makes loops over plain arrays up to five times slower.
     */
    private static final String LARGE_REGIONS = "-XX:G1HeapRegionSize=128m";

    private static final Pattern OPTIONAL_FLAG =
            Pattern.compile("--add-modules=jdk\\.incubator\\.vector|--enable-native-access=.*");

    private JmhFork() {}

    /** Returns the flags of a fork: the heap's, then this JVM's own, with or without Colonnade's two optional ones. */
    public static List<String> flags(boolean withOptional) {
        var inherited = ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(flag -> withOptional || !OPTIONAL_FLAG.matcher(flag).matches());
        return Stream.concat(HEAP.stream(), inherited).toList();
    }

    /** Returns the JMH options that select a cell of the table. */
    public static ChainedOptionsBuilder options(ForkedLibrary library, Workload workload, List<String> flags) {
        var method = switch (workload.kind()) {
            case STEADY, PAUSE -> "steady";
            case FRESH -> "fresh";
            case FOOTPRINT -> "footprint";
            case LAUNCH ->
                throw new IllegalArgumentException(
                        workload.id() + " happens once in a process, and JMH needs work that repeats");
        };
        var regions = workload.kind() == Workload.Kind.STEADY ? Stream.of(LARGE_REGIONS) : Stream.<String>empty();
        return new OptionsBuilder()
                .include(Pattern.quote(WorkloadBenchmark.class.getName() + "." + method))
                .param("library", library.getClass().getName())
                .param("workload", workload.name())
                .mode(workload.kind() == Workload.Kind.FOOTPRINT ? Mode.SingleShotTime : Mode.AverageTime)
                .timeUnit(TimeUnit.NANOSECONDS)
                .jvmArgs(Stream.concat(regions, flags.stream()).toArray(String[]::new))
                .shouldFailOnError(true);
    }

    static double[] measure(ForkedLibrary library, Workload workload, Effort effort) throws IOException {
        var options = options(library, workload, effort.jvmFlags())
                .forks(1)
                // The benchmark's set-up settles all but a collection, whose first run compacts the heap.
                .warmupIterations(workload.kind() == Workload.Kind.PAUSE ? 1 : 0)
                .warmupTime(TimeValue.milliseconds(effort.sample().toMillis()))
                .measurementIterations(effort.samples())
                .measurementTime(TimeValue.milliseconds(effort.sample().toMillis()));
        var silent = OutputFormatFactory.createFormatInstance(
                new PrintStream(OutputStream.nullOutputStream()), VerboseMode.SILENT);
        try {
            return new Runner(options.build(), silent)
                    .runSingle().getBenchmarkResults().stream()
                            .flatMap(fork -> fork.getIterationResults().stream())
                            .mapToDouble(iteration -> score(workload, iteration))
                            .toArray();
        } catch (RunnerException e) {
            throw new IOException(reason(e), e);
        }
    }

    private static double score(Workload workload, IterationResult iteration) {
        return workload.kind() == Workload.Kind.FOOTPRINT
                ? Objects.requireNonNull(iteration.getSecondaryResults().get("bytes"))
                        .getScore()
                : iteration.getPrimaryResult().getScore();
    }

    /** JMH hands a fork's exception back as a suppressed one of its own cause. */
    private static String reason(RunnerException failure) {
        var cause = Objects.requireNonNullElse(failure.getCause(), failure);
        return Stream.of(cause.getSuppressed()).findFirst().orElse(cause).toString();
    }
}
