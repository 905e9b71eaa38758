package dev.colonnade.bench.jmh;

import dev.colonnade.tools.cli.Subcommand;
import java.io.IOException;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Parameters;

/** Hands its arguments to JMH. */
@Command(
        name = "jmh",
        description = "Runs Colonnade's own JMH benchmarks.",
        footer = "%nExamples: 'jmh -l' lists them; 'jmh NAME -f 1 -wi 3 -i 5 -prof gc' runs some.")
public final class JmhCommand extends Subcommand {
    /** Matches the benchmarks of other packages, which only their own commands can set up. */
    public static final String OTHER_BENCHMARKS = "^(?!" + Pattern.quote(JmhCommand.class.getPackageName()) + ")";

    @Parameters(paramLabel = "ARGUMENT", description = "Patterns of benchmark names, and any of JMH's options.")
    String[] arguments = {};

    @Override
    public Integer call() throws IOException {
        var all = Stream.concat(Stream.of(arguments), Stream.of("-e", OTHER_BENCHMARKS))
                .toArray(String[]::new);
        try {
            var _ = new CommandLineOptions(arguments);
        } catch (CommandLineOptionException e) {
            throw refusal(String.valueOf(e.getMessage()));
        }
        org.openjdk.jmh.Main.main(all);
        return ExitCode.OK;
    }
}
