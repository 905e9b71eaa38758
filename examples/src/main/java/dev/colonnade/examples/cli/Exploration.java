package dev.colonnade.examples.cli;

import dev.colonnade.scheduler.Schedule;
import java.io.PrintWriter;
import java.util.ServiceLoader;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The option {@code --explore}. The explorer comes from a module of its own, so that other runs download no Jackson. */
public final class Exploration {
    /** Starts an editable explorer. */
    public interface Provider {
        /** Prints the page's address, and returns what stops serving it. */
        Serving serve(Schedule schedule, PrintWriter out);
    }

    /** A running explorer. */
    public interface Serving extends AutoCloseable {
        @Override
        void close();
    }

    @Spec(Spec.Target.MIXEE)
    CommandSpec command;

    @Option(
            names = "--explore",
            description = "Serve a web page that shows and edits the world, and run in real time until stopped.")
    boolean on;

    private long lastFrame = System.nanoTime();

    Exploration() {}

    public boolean isOn() {
        return on;
    }

    /** Serves a schedule if the option was given, until its result is closed. */
    public Serving serve(Schedule schedule) {
        if (!on) {
            return () -> {};
        }
        return ServiceLoader.load(Provider.class)
                .findFirst()
                .orElseThrow(() -> new ParameterException(
                        command.commandLine(), "--explore needs the module examples/explore, which bench/run adds"))
                .serve(schedule, command.commandLine().getOut());
    }

    /** Slows an explored run down to so many frames a second. */
    public void pace(int framesPerSecond) {
        if (on) {
            LockSupport.parkNanos(lastFrame + TimeUnit.SECONDS.toNanos(1) / framesPerSecond - System.nanoTime());
            lastFrame = System.nanoTime();
        }
    }
}
