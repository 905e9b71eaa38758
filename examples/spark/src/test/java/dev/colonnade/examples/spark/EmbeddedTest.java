package dev.colonnade.examples.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("spark")
class EmbeddedTest {
    @TempDir
    Path folder;

    /** Returns what a command prints, but for the lines that may differ between its forms. */
    private static List<String> run(String command, String... more) {
        List<String> arguments = new ArrayList<>(List.of(command.split(" ", -1)));
        arguments.addAll(List.of(more));
        var out = new StringWriter();
        assertThat(Main.commandLine().setOut(new PrintWriter(out)).execute(arguments.toArray(String[]::new)))
                .isZero();
        List<String> lines = out.toString()
                .lines()
                .filter(line -> !line.matches("(time|results|shards): .*"))
                .toList();
        assertThat(lines.getLast()).matches("checksum: \\p{XDigit}{16}");
        return lines;
    }

    @Test
    void theSweepPrintsTheSameWithSparkAndWithout() {
        String sweep = "sweep --agents 1000 --r0 0.5,3 --replicates 2 --threads 2 --out";
        assertThat(run(sweep, folder + "/spark.parquet")).isEqualTo(run(sweep, folder + "/plain.parquet", "--plain"));
    }

    @Test
    void theFlockIsTheSameWholeAndInShards() {
        String flock = "shards --agents 3000 --steps 20 --shards";
        assertThat(run(flock, "3")).isEqualTo(run(flock, "1"));
    }
}
