package dev.colonnade.tools;

import dev.colonnade.tools.cli.Launcher;
import dev.colonnade.tools.inspect.InspectCommand;
import dev.colonnade.tools.inspect.TraceCommand;
import dev.colonnade.tools.snapshot.SnapshotCommand;
import picocli.CommandLine;

/** Starts the tools. A script that starts them gives its own name in the property {@code colonnade.launcher}. */
public final class Main {
    private Main() {}

    /** Runs one command. */
    public static void main(String[] args) {
        System.exit(commandLine().execute(args));
    }

    /** Returns the parser of this module's commands. */
    public static CommandLine commandLine() {
        return Launcher.of(
                System.getProperty("colonnade.launcher", "colonnade-tools"),
                InspectCommand.class,
                TraceCommand.class,
                SnapshotCommand.class);
    }
}
