package dev.colonnade.tools.cli;

import dev.colonnade.core.ErrorCode;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** One of the commands of a {@link Launcher}. Results go to {@link #out}, progress and complaints to {@link #err}. */
public abstract class Subcommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    protected Subcommand() {}

    protected final PrintWriter out() {
        return spec.commandLine().getOut();
    }

    protected final PrintWriter err() {
        return spec.commandLine().getErr();
    }

    /** Returns whether the command line has an option. */
    protected final boolean isGiven(String option) {
        return spec.commandLine().getParseResult().hasMatchedOption(option);
    }

    /** Returns whether an error of the library's is the user's to mend, and so needs no stack trace. */
    @SuppressWarnings("exports") // Every command's module requires core.
    protected boolean isBadInput(ErrorCode code) {
        return false;
    }

    /** Returns the error for a bad argument. */
    protected final ParameterException refusal(String message) {
        return new ParameterException(spec.commandLine(), message);
    }
}
