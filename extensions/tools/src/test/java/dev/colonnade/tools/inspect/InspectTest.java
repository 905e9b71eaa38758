package dev.colonnade.tools.inspect;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class InspectTest {
    private final List<Process> started = new ArrayList<>();

    @AfterEach
    void endProcesses() {
        started.forEach(process -> process.destroyForcibly().onExit().join());
    }

    @Test
    void aSecondProcessInspectsARunningProgram() throws IOException {
        long program = startJava(Hostile.class.getName());

        var json = Outcome.of("inspect", program, "--json");
        var tables = Outcome.of("inspect", program);

        assertThat(json.code()).as(json.err()).isZero();
        var report = Outcome.parse(json.out()).getAsJsonObject(Hostile.NAME);
        assertThat(report.get("entities").getAsInt()).isEqualTo(40_001);
        assertThat(Outcome.list(report, "systems"))
                .allMatch(system ->
                        system.getAsJsonObject("timing").get("lastNanos").getAsLong() > 0)
                .extracting(system -> system.get("name").getAsString())
                .containsExactly(Hostile.NAME, "halve");
        assertThat(tables.out()).contains("entities: 40,001").containsPattern("(?m)^halve +UPDATE +yes +[1-9]");
    }

    @Test
    void aHostileNameComesBackUnchangedThroughTheJsonAndCannotSteerTheTerminal() throws IOException {
        long program = startJava(Hostile.class.getName());

        String json = Outcome.of("inspect", program, "--json", "--entity", "Entity[0v1]")
                .out();
        String tables = Outcome.of("inspect", program, "--entity", "0v1").out();

        assertThat(json).doesNotContain("</script>").isASCII();
        var report = Outcome.parse(json).getAsJsonObject(Hostile.NAME);
        assertThat(Outcome.list(report, "systems").getFirst().get("name").getAsString())
                .isEqualTo(Hostile.NAME);
        var label = Outcome.list(Outcome.list(report, "inspected").getFirst(), "components")
                .getFirst();
        assertThat(label.get("value").getAsString()).isEqualTo(new Hostile.Label(Hostile.NAME).toString());
        assertThat(tables)
                .contains("Entity[0v1] is alive", "'x'\\u000a</script>")
                .doesNotContain("\u001b", "\n</script>");
    }

    @Test
    void aProcessThatIsNoJvmIsRefusedAndLeftAlive() throws IOException {
        Process sleeper = new ProcessBuilder("sleep", "60").start();
        started.add(sleeper);

        var outcome = Outcome.of("inspect", sleeper.pid());

        assertThat(outcome.code()).isEqualTo(2);
        assertThat(outcome.err()).hasLineCount(1).contains("not a running JVM");
        assertThat(sleeper.isAlive()).isTrue();
    }

    /** Returns once the process says that it can be inspected. */
    private long startJava(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Djava.rmi.server.hostname=127.0.0.1",
                "-cp",
                System.getProperty("java.class.path")));
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        started.add(process);
        assertThat(process.inputReader().lines().anyMatch(line -> line.startsWith("inspect: ")))
                .isTrue();
        return process.pid();
    }
}
