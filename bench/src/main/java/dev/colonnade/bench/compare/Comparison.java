package dev.colonnade.bench.compare;

import dev.colonnade.bench.compare.measure.Effort;
import dev.colonnade.bench.compare.measure.Library;
import dev.colonnade.bench.compare.report.Cell;
import dev.colonnade.bench.compare.report.Machine;
import dev.colonnade.bench.compare.report.Report;
import dev.colonnade.bench.compare.workload.Workload;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Measures libraries row by row, so that the figures of one ratio are taken close together in time. */
final class Comparison {
    static final String BASELINE = "Colonnade";

    /** A cell that takes longer is taken to hang. */
    private static final Duration CELL_LIMIT = Duration.ofMinutes(3);

    private static final String PLAIN_FORM =
            "Has no separate form for this: the figure is that of the row's plain form.";

    /** Takes the report so far after each row, so that an interrupted run loses only one. */
    interface Draft {
        void save(Report report) throws IOException;
    }

    private record Key(Library library, Workload workload) {}

    private final List<Library> libraries;
    private final boolean quick;
    private final List<String> jvmFlags;
    private final PrintWriter progress;
    private final Map<Key, double[]> samples = new HashMap<>();

    Comparison(List<Library> libraries, boolean quick, List<String> jvmFlags, PrintWriter progress) {
        this.libraries = libraries;
        this.quick = quick;
        this.jvmFlags = jvmFlags;
        this.progress = progress;
    }

    Report run(List<Workload> workloads, Draft draft) throws IOException {
        var versions = new LinkedHashMap<String, String>();
        libraries.stream()
                .filter(library -> workloads.stream().anyMatch(library::takes))
                .forEach(library -> versions.put(library.name(), library.version()));
        var machine = Machine.current(jvmFlags);
        var rows = new ArrayList<Report.Row>();
        for (var workload : workloads) {
            var takers = libraries.stream().filter(each -> each.takes(workload)).toList();
            if (!takers.isEmpty()) {
                rows.add(row(workload, takers));
                draft.save(new Report(machine, quick, versions, List.copyOf(rows)));
            }
        }
        return new Report(machine, quick, versions, rows);
    }

    private Report.Row row(Workload workload, List<Library> takers) {
        var cells = new ArrayList<Cell>();
        var rivals = new LinkedHashMap<String, List<Cell>>();
        for (var library : takers) {
            long start = System.nanoTime();
            var cell = cell(library, workload);
            progress.printf(
                    "%-26s %-10s %8s %-12s in %5.1f s%s%n",
                    workload.id(),
                    library.name(),
                    cell.figure(),
                    workload.unit(),
                    (System.nanoTime() - start) / 1e9,
                    cell.failed() ? ": " + cell.note() : "");
            cells.add(cell);
            if (!library.name().equals(BASELINE)) {
                rivals.computeIfAbsent(library.rival(), _ -> new ArrayList<>()).add(cell);
            }
        }
        var ratios = cells.stream()
                .filter(cell -> cell.library().equals(BASELINE))
                .flatMap(ours -> rivals.entrySet().stream()
                        .map(rival -> Report.Ratio.toBest(ours, rival.getKey(), rival.getValue())))
                .toList();
        return new Report.Row(workload.id(), workload.title(), workload.unit(), cells, ratios);
    }

    private Cell cell(Library library, Workload workload) {
        var form = library.formOf(workload);
        var obstacle = library.whyNot(form);
        if (obstacle.isPresent()) {
            return Cell.notMeasured(library.name(), obstacle.get());
        }
        // Every measurement runs in child processes, and fails when they end.
        var watchdog = CompletableFuture.runAsync(
                () -> ProcessHandle.current().children().forEach(ProcessHandle::destroyForcibly),
                CompletableFuture.delayedExecutor(CELL_LIMIT.toSeconds(), TimeUnit.SECONDS));
        try {
            return Cell.of(library.name(), samples(library, form), form == workload ? null : PLAIN_FORM);
        } catch (IOException e) {
            return Cell.failure(library.name(), library.name() + " failed: " + e.getMessage());
        } catch (RuntimeException e) {
            return Cell.failure(library.name(), library.name() + " failed: " + e);
        } finally {
            watchdog.cancel(false);
        }
    }

    private double[] samples(Library library, Workload workload) throws IOException {
        var key = new Key(library, workload);
        var known = samples.get(key);
        if (known == null) {
            known = Arrays.stream(library.measure(workload, Effort.of(workload, quick, jvmFlags)))
                    .map(workload::inUnit)
                    .toArray();
            if (known.length == 0) {
                throw new IOException("its process ended without a sample");
            }
            samples.put(key, known);
        }
        return known;
    }
}
