package dev.colonnade.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class CommandLineTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    private int run(String... arguments) {
        return Main.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(arguments);
    }

    static Set<String> commands() {
        return Main.commandLine().getSubcommands().keySet();
    }

    @ParameterizedTest
    @MethodSource("commands")
    void everyCommandHasHelp(String command) {
        assertThat(run(command, "--help")).isZero();
        assertThat(out.toString()).contains("bench/run " + command, "--help");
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
            compare --fast                           | --fast
            compare --only iterate,flecs             | 'flecs'
            compare --json no/such/folder/out.json   | does not exist
            compare --chart .                        | is a folder
            jmh -wi many                             | many
            profile                                  | BENCHMARK
            profile [                                | not a regular expression
            profile iterate-1m --seconds 0           | --seconds
            profile iterate-1m --library entt-view   | not a JVM library
            profile despawn-random --library ashley  | takes minutes
            """)
    void aBadOptionGetsOneLineThatNamesItAndExitCodeTwo(String arguments, String cause) {
        assertThat(run(arguments.split(" ", -1))).isEqualTo(2);
        assertThat(err.toString()).hasLineCount(1).contains(cause);
    }
}
