package dev.colonnade.bench.compare;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import dev.colonnade.bench.compare.measure.Effort;
import dev.colonnade.bench.compare.measure.Library;
import dev.colonnade.bench.compare.report.MarkdownTable;
import dev.colonnade.bench.compare.report.Report;
import dev.colonnade.bench.compare.workload.Workload;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ComparisonTest {
    /** Takes the given nanoseconds per entity, cannot despawn, and breaks when it reads. */
    private record Scripted(String name, double nanoseconds, List<Workload> measured) implements Library {
        @Override
        public String version() {
            return "1 \"beta\"";
        }

        @Override
        public Optional<String> whyNot(Workload workload) {
            return workload == Workload.DESPAWN_RANDOM ? Optional.of("Too slow.") : Optional.empty();
        }

        @Override
        public double[] measure(Workload workload, Effort effort) throws IOException {
            if (workload == Workload.READ_FIELD) {
                throw new IOException("out of memory");
            }
            if (workload == Workload.READ_RECORD) {
                throw new NumberFormatException("not a number");
            }
            measured.add(workload);
            return IntStream.of(-1, 0, 1)
                    .mapToDouble(noise -> (nanoseconds + noise) * workload.entities())
                    .toArray();
        }

        @Override
        public long checksum(Workload workload, int entities, int runs) {
            throw new UnsupportedOperationException();
        }

        @Override
        public int hashCode() {
            return name.hashCode();
        }
    }

    private final List<Report> drafts = new ArrayList<>();
    private final Scripted peer = new Scripted("Peer", 50, new ArrayList<>());
    private final Comparison comparison = new Comparison(
            List.of(
                    new Scripted("Colonnade", 20, new ArrayList<>()),
                    new Scripted("Slow", 1234, new ArrayList<>()),
                    peer),
            true,
            List.of(),
            new PrintWriter(new StringWriter()));

    private Report run(Workload... workloads) throws IOException {
        return comparison.run(List.of(workloads), drafts::add);
    }

    private static String tables(Report report) {
        return MarkdownTable.of(report).replaceAll(" +", " ");
    }

    @Test
    void meansRatiosToTheBestPeerAndErrorsEachHaveATable() throws IOException {
        var report = run(Workload.ITERATE_1M);
        assertThat(tables(report))
                .containsSubsequence(
                        "| Iterate 1 million | ns/entity | 20.0 | 1,230 | 50.0 |",
                        "| Workload | ÷ best JVM peer | Which is |",
                        "| Iterate 1 million | 0.40 | Peer |",
                        "| Iterate 1 million | ns/entity | 2.5 | 2.5 | 2.5 |");
        assertThat(report.failed()).isFalse();
    }

    @Test
    void aMissingFeatureReusesThePlainFigureAndSaysSo() throws IOException {
        var table = tables(run(Workload.SPAWN_SINGLY, Workload.SPAWN_BULK));
        assertThat(peer.measured()).containsExactly(Workload.SPAWN_SINGLY);
        assertThat(table).contains("50.0 [1]", "1. Has no separate form");
    }

    @Test
    void aCellWithoutAFigureGivesItsReasonAndTheRunGoesOn() throws IOException {
        var report = run(Workload.DESPAWN_RANDOM, Workload.READ_FIELD, Workload.READ_RECORD, Workload.ITERATE_1M);
        assertThat(tables(report))
                .contains(
                        "– [1]",
                        "1. Too slow.",
                        "failed [2]",
                        "Peer failed: out of memory",
                        "not a number",
                        "| 0.40 |");
        assertThat(report.failed()).isTrue();
    }

    @Test
    void everyFinishedRowIsSavedBeforeTheNext() throws IOException {
        var report = run(Workload.ITERATE_16K, Workload.ITERATE_1M);
        assertThat(drafts)
                .extracting(Report::rows)
                .containsExactly(report.rows().subList(0, 1), report.rows());
    }

    @Test
    void aCellThatHasUsedUpItsTimeGetsNoFurtherFork() throws IOException {
        Effort.Fork fork = () -> new double[] {1, 2};
        assertThat(new Effort(2, Duration.ofDays(1), 2, Duration.ZERO, List.of()).sampleForks(fork))
                .containsExactly(1, 2, 1, 2);
        assertThat(new Effort(2, Duration.ZERO, 2, Duration.ZERO, List.of()).sampleForks(fork))
                .containsExactly(1, 2);
    }

    @Test
    void theJsonFileHoldsTheWholeReport(@TempDir Path folder) throws IOException {
        var report = run(Workload.ITERATE_1M, Workload.DESPAWN_RANDOM);
        var file = folder.resolve("report.json");
        report.writeJson(file);
        assertThat(new Gson().fromJson(Files.readString(file), Report.class)).isEqualTo(report);
    }
}
