package dev.colonnade.tools.cli;

import dev.colonnade.core.ColonnadeException;
import dev.colonnade.core.CoreError;
import dev.colonnade.core.ErrorCode;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** The command above a module's subcommands. The exit code is 2 for a bad option and 1 for a failure. */
@Command(scope = ScopeType.INHERIT, showDefaultValues = true, sortOptions = false)
public final class Launcher {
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

    private Launcher() {}

    /** Returns the parser of some subcommands. Its messages call the program by a name. */
    public static CommandLine of(String name, Class<?>... subcommands) {
        var line = new CommandLine(new Launcher()).setCommandName(name);
        for (Class<?> subcommand : subcommands) {
            line.addSubcommand(subcommand);
        }
        return line.setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((problem, _) -> refuse(problem))
                .setExecutionExceptionHandler((failure, command, _) -> fail(failure, command));
    }

    private static int refuse(ParameterException problem) {
        var command = problem.getCommandLine();
        var name = command.getCommandSpec().qualifiedName();
        command.getErr().printf("%s (see %s --help)%n", problem.getMessage(), name);
        return ExitCode.USAGE;
    }

    /** Checked exceptions and refused files report on the surroundings. Any other is a bug and keeps its trace. */
    private static int fail(Exception failure, CommandLine command) throws Exception {
        if (failure instanceof ColonnadeException refusal
                && (FILE_FAULTS.contains(refusal.code())
                        || (command.getCommand() instanceof Subcommand own && own.isBadInput(refusal.code())))) {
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
