package dev.colonnade.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs {@link AllocationProbe} in a JVM of its own, because what the JIT inlines depends on all that ran before. */
@Tag("slow")
class AllocationTest {
    @ParameterizedTest
    @ValueSource(strings = {"alone", "crowded"})
    void warmOperationsOnSingleEntitiesAllocateNothing(String setting) throws IOException, InterruptedException {
        Process probe = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx256m",
                        // Compiling in the foreground makes the number of rounds independent of the machine's load.
                        "-Xbatch",
                        "-cp",
                        System.getProperty("java.class.path"),
                        AllocationProbe.class.getName(),
                        setting)
                .redirectErrorStream(true)
                .start();
        List<String> lines = probe.inputReader().readAllLines();

        assertThat(probe.waitFor()).as("%s", lines).isZero();
        assertThat(lines)
                .filteredOn(line -> line.contains(" bytes: "))
                .isNotEmpty()
                .allMatch(line -> line.startsWith("0 bytes: "));
    }
}
