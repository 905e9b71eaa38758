package dev.colonnade.bench.compare;

import dev.colonnade.bench.compare.library.Libraries;
import dev.colonnade.bench.compare.measure.JmhFork;
import dev.colonnade.bench.compare.measure.Library;
import dev.colonnade.bench.compare.report.Chart;
import dev.colonnade.bench.compare.report.MarkdownTable;
import dev.colonnade.bench.compare.report.Report;
import dev.colonnade.bench.compare.workload.Workload;
import dev.colonnade.tools.cli.OutputFile;
import dev.colonnade.tools.cli.Subcommand;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

/** Prints the comparison as Markdown tables, and its progress on the error stream. */
@Command(name = "compare", description = "Runs the same workloads on Colonnade and other ECS libraries.")
public final class CompareCommand extends Subcommand {
    @Option(
            names = "--quick",
            description = "Take two short samples in one process for each cell, with no confidence intervals.")
    boolean quick;

    @Option(
            names = "--only",
            paramLabel = "NAME",
            split = "\\s*,\\s*",
            splitSynopsisLabel = ",",
            completionCandidates = Names.class,
            description = "Measure only these workloads or libraries. A first word, such as iterate or entt, names all"
                    + " that start with it. The names: ${COMPLETION-CANDIDATES}.")
    String[] only = {};

    @Option(names = "--no-flags", description = "Measure without the Vector API and native access.")
    boolean noFlags;

    @Option(
            names = "--json",
            paramLabel = "FILE",
            converter = OutputFile.class,
            description = "Write every sample as JSON, anew after each row.")
    @Nullable
    Path json;

    @Option(
            names = "--chart",
            paramLabel = "FILE",
            converter = OutputFile.class,
            description = "Write bar charts as a PNG.")
    @Nullable
    Path chart;

    /** Every name that {@code --only} takes. */
    static final class Names implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return all().iterator();
        }

        static Stream<String> all() {
            return Stream.concat(
                    Stream.of(Workload.values()).map(Workload::id),
                    Libraries.all().stream().map(Library::id));
        }
    }

    @Override
    public Integer call() throws IOException {
        for (var name : only) {
            if (Names.all().noneMatch(id -> names(name, id))) {
                throw refusal("--only: no workload or library is called '" + name + "'");
            }
        }
        var comparison = new Comparison(chosen(Libraries.all(), Library::id), quick, JmhFork.flags(!noFlags), err());
        var report = comparison.run(chosen(List.of(Workload.values()), Workload::id), this::save);
        if (report.rows().isEmpty()) {
            throw refusal("--only: those libraries have no part in those workloads");
        }
        out().printf("%n%s", MarkdownTable.of(report));
        if (chart != null) {
            Chart.write(report, Comparison.BASELINE, chart);
        }
        return report.failed() ? ExitCode.SOFTWARE : ExitCode.OK;
    }

    private void save(Report report) throws IOException {
        if (json != null) {
            report.writeJson(json);
        }
    }

    /** Returns the candidates that {@code --only} names, or all if it names none of their kind. */
    private <T> List<T> chosen(List<T> candidates, Function<T, String> id) {
        var named = candidates.stream()
                .filter(candidate -> Stream.of(only).anyMatch(name -> names(name, id.apply(candidate))))
                .toList();
        return named.isEmpty() ? candidates : named;
    }

    private static boolean names(String name, String id) {
        return (id + "-").startsWith(name.toLowerCase(Locale.ROOT) + "-");
    }
}
