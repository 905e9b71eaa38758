package dev.colonnade.bench.compare;

import dev.colonnade.bench.compare.measure.Effort;
import dev.colonnade.bench.compare.measure.Library;
import dev.colonnade.bench.compare.report.Cell;
import dev.colonnade.bench.compare.report.Machine;
import dev.colonnade.bench.compare.report.Report;
import dev.colonnade.bench.compare.workload.Workload;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Measures libraries row by row, so that the figures of one ratio are taken close together in time. */
final class Comparison {
    static final String BASELINE = "Colonnade";

    private static final String PLAIN_FORM =
            "Has no separate form for this: the figure is that of the row's plain form.";

    private record Key(Library library, Workload workload) {}

    private final List<Library> libraries;
    private final boolean quick;
    private final List<String> jvmFlags;
    private final PrintWriter progress;
    private final Map<Key, double[]> samples = new HashMap<>();
    private boolean failed;

    Comparison(List<Library> libraries, boolean quick, List<String> jvmFlags, PrintWriter progress) {
        this.libraries = libraries;
        this.quick = quick;
        this.jvmFlags = jvmFlags;
        this.progress = progress;
    }

    Report run(List<Workload> workloads) throws IOException {
        var versions = new LinkedHashMap<String, String>();
        libraries.stream()
                .filter(library -> workloads.stream().anyMatch(library::takes))
                .forEach(library -> versions.put(library.name(), library.version()));
        return new Report(
                Machine.current(jvmFlags),
                quick,
                versions,
                workloads.stream()
                        .map(this::row)
                        .filter(row -> !row.cells().isEmpty())
                        .toList());
    }

    /** Tells whether a measurement broke. The others are still reported. */
    boolean failed() {
        return failed;
    }

    private Report.Row row(Workload workload) {
        var cells = new ArrayList<Cell>();
        for (var library :
                libraries.stream().filter(each -> each.takes(workload)).toList()) {
            var cell = cell(library, workload);
            progress.printf("%-20s %-11s %s%n", workload.id(), library.name(), cell.figure());
            boolean hasBaseline = !cells.isEmpty() && cells.getFirst().library().equals(BASELINE);
            cells.add(hasBaseline ? cell.against(cells.getFirst()) : cell);
        }
        return new Report.Row(workload.id(), workload.title(), workload.kind().unit(), cells);
    }

    private Cell cell(Library library, Workload workload) {
        var form = library.formOf(workload);
        var obstacle = library.whyNot(form);
        if (obstacle.isPresent()) {
            return Cell.notMeasured(library.name(), obstacle.get());
        }
        try {
            return Cell.of(library.name(), samples(library, form), form == workload ? null : PLAIN_FORM);
        } catch (IOException e) {
            failed = true;
            return Cell.notMeasured(library.name(), library.name() + " failed: " + e.getMessage());
        }
    }

    private double[] samples(Library library, Workload workload) throws IOException {
        var key = new Key(library, workload);
        var known = samples.get(key);
        if (known == null) {
            known = Arrays.stream(library.measure(workload, Effort.of(workload, quick, jvmFlags)))
                    .map(workload::inUnit)
                    .toArray();
            samples.put(key, known);
        }
        return known;
    }
}
