package dev.colonnade.examples.particles;

import static org.assertj.core.api.Assertions.assertThat;

import dev.colonnade.examples.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class InspectedDemoTest {
    @Test
    void theCommandThatTheDemoPrintsInspectsIt(@TempDir Path folder) throws IOException {
        Process demo = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Djava.rmi.server.hostname=127.0.0.1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "demo",
                        "--jmx",
                        "--entities=3000",
                        "--threads=1",
                        "--frames=2000000",
                        "--image=" + folder.resolve("demo.png"))
                .redirectErrorStream(true)
                .start();
        try {
            assertThat(demo.inputReader().lines().anyMatch(("inspect: bench/run inspect " + demo.pid())::equals))
                    .isTrue();
            var tables = new StringWriter();

            dev.colonnade.tools.Main.commandLine()
                    .setOut(new PrintWriter(tables))
                    .execute("inspect", Long.toString(demo.pid()));

            assertThat(tables.toString())
                    .contains("schedule: demo", "entities: 3,000")
                    .containsPattern("(?m)^move +FIXED_UPDATE +yes +[1-9]");
        } finally {
            demo.destroyForcibly().onExit().join();
        }
    }
}
