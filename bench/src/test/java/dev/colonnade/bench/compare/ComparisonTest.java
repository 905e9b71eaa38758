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

    private final Scripted peer = new Scripted("Peer", 50, new ArrayList<>());
    private final Comparison comparison = new Comparison(
            List.of(new Scripted("Colonnade", 20, new ArrayList<>()), peer),
            true,
            List.of(),
            new PrintWriter(new StringWriter()));

    @Test
    void theTableShowsMeanErrorAndRatioPerEntity() throws IOException {
        assertThat(MarkdownTable.of(comparison.run(List.of(Workload.ITERATE_1M))))
                .contains("| Iterate 1 million | ns/entity | 20.0 ± 2.5 | 50.0 ± 2.5 (2.5×) |");
        assertThat(comparison.failed()).isFalse();
    }

    @Test
    void aMissingFeatureReusesThePlainFigureAndSaysSo() throws IOException {
        var table = MarkdownTable.of(comparison.run(List.of(Workload.SPAWN_SINGLY, Workload.SPAWN_BULK)));
        assertThat(peer.measured()).containsExactly(Workload.SPAWN_SINGLY);
        assertThat(table).contains("(2.5×) [1]", "1. Has no separate form");
    }

    @Test
    void aCellWithoutAFigureGivesItsReasonAndTheRunGoesOn() throws IOException {
        var table = MarkdownTable.of(
                comparison.run(List.of(Workload.DESPAWN_RANDOM, Workload.READ_FIELD, Workload.ITERATE_1M)));
        assertThat(table).contains("not measured [1]", "1. Too slow.", "Peer failed: out of memory", "(2.5×)");
        assertThat(comparison.failed()).isTrue();
    }

    @Test
    void theJsonFileHoldsTheWholeReport(@TempDir Path folder) throws IOException {
        var report = comparison.run(List.of(Workload.ITERATE_1M, Workload.DESPAWN_RANDOM));
        var file = folder.resolve("report.json");
        report.writeJson(file);
        assertThat(new Gson().fromJson(Files.readString(file), Report.class)).isEqualTo(report);
    }
}
