package dev.colonnade.bench;

import dev.colonnade.bench.cli.Escapes;
import dev.colonnade.bench.compare.CompareCommand;
import dev.colonnade.bench.demo.DemoCommand;
import dev.colonnade.bench.epidemic.EpidemicCommand;
import dev.colonnade.bench.inspect.InspectCommand;
import dev.colonnade.bench.inspect.TraceCommand;
import dev.colonnade.bench.jmh.JmhCommand;
import dev.colonnade.bench.profile.ProfileCommand;
import dev.colonnade.bench.snapshot.SnapshotCommand;
import dev.colonnade.bench.soak.SoakCommand;
import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.ErrorCode;
import java.util.Objects;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** The {@code bench/run} command. Each subcommand is a class of its own, listed here. */
@Command(
        name = "bench/run",
        description = "Runs Colonnade's example simulations and benchmarks.",
        footer = "%nJAVA_OPTS adds JVM options. Every command has a --help of its own.",
        scope = ScopeType.INHERIT,
        showDefaultValues = true,
        sortOptions = false,
        subcommands = {
            DemoCommand.class,
            EpidemicCommand.class,
            SnapshotCommand.class,
            CompareCommand.class,
            JmhCommand.class,
            ProfileCommand.class,
            InspectCommand.class,
            TraceCommand.class,
            SoakCommand.class,
        })
public final class Main {
    private static final Set<ErrorCode> FILE_FAULTS = Set.of(
            CoreError.IO_FAILED,
            CoreError.NOT_A_SNAPSHOT,
            CoreError.NEWER_SNAPSHOT,
            CoreError.DAMAGED_SNAPSHOT,
            CoreError.SNAPSHOT_MISMATCH);

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    private Main() {}

    /** Runs one command. The exit code is 2 for a bad option and 1 for a failure. */
    public static void main(String[] args) {
        System.exit(commandLine().execute(args));
    }

    /** Returns the parser of all commands. */
    public static CommandLine commandLine() {
        var line = new CommandLine(new Main())
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((problem, _) -> refuse(problem))
                .setExecutionExceptionHandler((failure, command, _) -> fail(failure, command));
        Objects.requireNonNull(line.getSubcommands().get("jmh")).setUnmatchedOptionsArePositionalParams(true);
        return line;
    }

    private static int refuse(ParameterException problem) {
        var command = problem.getCommandLine();
        var name = command.getCommandSpec().qualifiedName();
        command.getErr().printf("%s (see %s --help)%n", problem.getMessage(), name);
        return ExitCode.USAGE;
    }

    /** Checked exceptions and refused files report on the surroundings. Any other is a bug and keeps its trace. */
    private static int fail(Exception failure, CommandLine command) throws Exception {
        if (failure instanceof ColonnadeException refusal && FILE_FAULTS.contains(refusal.code())) {
            command.getErr().println(Escapes.printable(refusal.detail() + " " + refusal.hint()));
            return ExitCode.SOFTWARE;
        }
        if (failure instanceof RuntimeException) {
            throw failure;
        }
        command.getErr().printf("%s failed: %s%n", command.getCommandSpec().qualifiedName(), failure);
        return ExitCode.SOFTWARE;
    }
}
