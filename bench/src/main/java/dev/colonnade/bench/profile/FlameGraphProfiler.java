package dev.colonnade.bench.profile;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import one.profiler.AsyncProfiler;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.TextResult;
import org.openjdk.jmh.runner.IterationType;

/** Samples JMH's measured iteration with the native library inside async-profiler's jar, so nothing is installed. */
public final class FlameGraphProfiler implements InternalProfiler {
    private static final int HOTTEST_SHOWN = 15;

    private final String event;
    private final Path folder;

    /** Called by JMH, with the event and the output folder separated by a comma. */
    public FlameGraphProfiler(String settings) {
        int comma = settings.indexOf(',');
        event = settings.substring(0, comma);
        folder = Path.of(settings.substring(comma + 1));
    }

    @Override
    public String getDescription() {
        return "Writes a flame graph";
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
        if (iteration.getType() == IterationType.MEASUREMENT) {
            // An interval of 0 is the event's default.
            AsyncProfiler.getInstance().start(event, 0);
        }
    }

    @Override
    public List<TextResult> afterIteration(
            BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
        if (iteration.getType() != IterationType.MEASUREMENT) {
            return List.of();
        }
        var profiler = AsyncProfiler.getInstance();
        profiler.stop();
        var file = folder.resolve(fileName(benchmark));
        try {
            Files.writeString(file, profiler.execute("flamegraph"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return List.of(new TextResult(profiler.dumpFlat(HOTTEST_SHOWN) + "\nFlame graph: " + file + "\n", "profile"));
    }

    private String fileName(BenchmarkParams benchmark) {
        var name = new StringJoiner("-", "", "-" + event + ".html");
        name.add(benchmark.getBenchmark());
        benchmark.getParamsKeys().forEach(key -> name.add(benchmark.getParam(key)));
        return name.toString().replaceAll("dev\\.colonnade\\.([a-z]+\\.)+", "").replaceAll("[^\\w.-]", "_");
    }
}
