package dev.colonnade.bench;

import dev.colonnade.bench.compare.CompareCommand;
import dev.colonnade.bench.jmh.JmhCommand;
import dev.colonnade.bench.profile.ProfileCommand;
import dev.colonnade.bench.soak.SoakCommand;
import dev.colonnade.tools.cli.Launcher;
import java.util.Objects;
import picocli.CommandLine;

/** Starts the benchmarks. Each command also has a line in {@code bench/run}. */
public final class Main {
    private Main() {}

    /** Runs one command. */
    public static void main(String[] args) {
        System.exit(commandLine().execute(args));
    }

    /** Returns the parser of this module's commands. */
    public static CommandLine commandLine() {
        var line = Launcher.of(
                "bench/run", CompareCommand.class, JmhCommand.class, ProfileCommand.class, SoakCommand.class);
        Objects.requireNonNull(line.getSubcommands().get("jmh")).setUnmatchedOptionsArePositionalParams(true);
        return line;
    }
}
