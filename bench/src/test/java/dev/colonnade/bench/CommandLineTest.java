package dev.colonnade.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

class CommandLineTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    private static Map<String, CommandLine> programs() {
        // The script's table has one line for snapshot, whose export is in data.
        CommandLine data = dev.colonnade.data.cli.Main.commandLine();
        data.getCommandSpec().removeSubcommand("snapshot");
        return Map.of(
                "bench",
                Main.commandLine(),
                "data",
                data,
                "epidemic",
                dev.colonnade.examples.epidemic.Main.commandLine(),
                "game",
                dev.colonnade.examples.game.Main.commandLine(),
                "examples",
                dev.colonnade.examples.Main.commandLine(),
                "spark",
                dev.colonnade.examples.spark.Main.commandLine(),
                "tools",
                dev.colonnade.tools.Main.commandLine());
    }

    private int run(String... arguments) {
        return programs().values().stream()
                .filter(program -> program.getSubcommands().containsKey(arguments[0]))
                .findFirst()
                .orElseGet(Main::commandLine)
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(arguments);
    }

    static Stream<String> commands() {
        return programs().values().stream()
                .flatMap(program -> program.getSubcommands().keySet().stream())
                .sorted();
    }

    @Test
    void theScriptSendsEveryCommandToItsModuleAndDescribesItAlike() throws IOException {
        List<String> table = Files.readAllLines(Path.of("run")).stream()
                .dropWhile(line -> !line.startsWith("commands="))
                .skip(1)
                .takeWhile(line -> !line.equals("\""))
                .map(line -> line.replaceAll(" +", " "))
                .toList();
        List<String> expected = new ArrayList<>();
        programs()
                .forEach((module, program) -> program.getSubcommands()
                        .forEach((name, command) -> expected.add(name + " " + module + " "
                                + command.getCommandSpec().usageMessage().description()[0])));
        assertThat(table).containsExactlyInAnyOrderElementsOf(expected);
    }

    @ParameterizedTest
    @MethodSource("commands")
    void everyCommandHasHelp(String command) {
        assertThat(run(command, "--help")).isZero();
        assertThat(out.toString())
                .containsPattern("Usage: (bench/run|colonnade-tools) " + command)
                .contains("--help");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            nonsense                                 | nonsense
            demo --entities 0                        | --entities
            demo --frames ten                        | 'ten'
            demo --threads 100000                    | at most 256
            demo --seed 1.5                          | --seed
            demo --image no/such/folder/out.png      | does not exist
            demo --window                            | needs a display
            game --enemies 1000001                   | at most 1000000
            game --headless --save here              | temporary file
            game --image same.png --save same.png    | the same file
            sweep --r0 1,31                          | from 0 to 30
            shards --shards 257                      | at most 256
            sweep --out results.csv                  | .parquet
            sweep --plain --master local             | --master
            compare --fast                           | --fast
            compare --only iterate,flecs             | 'flecs'
            compare --json no/such/folder/out.json   | does not exist
            compare --chart .                        | is a folder
            jmh -wi many                             | many
            profile                                  | BENCHMARK
            profile [                                | not a regular expression
            profile iterate-1m --seconds 0           | --seconds
            profile iterate-1m --library entt-view   | not a JVM library
            profile first-frame                      | once in a process
            profile despawn-random --library ashley  | takes minutes
            """)
    void aBadOptionGetsOneLineThatNamesItAndExitCodeTwo(String arguments, String cause) {
        assertThat(run(arguments.split(" ", -1))).isEqualTo(2);
        assertThat(err.toString()).hasLineCount(1).contains(cause);
    }
}
