package dev.colonnade.examples.spark;

import dev.colonnade.tools.cli.Launcher;
import picocli.CommandLine;

/** Starts the examples that use Spark. */
public final class Main {
    private Main() {}

    /** Runs one command. */
    public static void main(String[] args) {
        System.exit(commandLine().execute(args));
    }

    /** Returns the parser of this module's commands. */
    public static CommandLine commandLine() {
        return Launcher.of("bench/run", SweepCommand.class, ShardsCommand.class);
    }
}
