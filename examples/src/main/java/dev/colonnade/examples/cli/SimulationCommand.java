package dev.colonnade.examples.cli;

import com.sun.management.OperatingSystemMXBean;
import dev.colonnade.tools.cli.Subcommand;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that runs an example simulation, with the options and the limits that all of them have. */
public abstract class SimulationCommand extends Subcommand {
    private static final int MOST_THREADS = 256;

    @Option(
            names = "--threads",
            paramLabel = "N",
            converter = Positive.class,
            description = "How many threads; the result is the same.")
    protected int threads = Math.min(Runtime.getRuntime().availableProcessors(), MOST_THREADS);

    @Option(names = "--seed", paramLabel = "N", description = "The seed of the random numbers.")
    protected long seed = 1;

    protected SimulationCommand() {}

    /** Refuses too many threads, or a count of entities, given by an option, that this machine's memory cannot hold. */
    protected final void checkSize(String option, int entities, long bytesEach) {
        if (threads > MOST_THREADS) {
            throw refusal("--threads can be at most " + MOST_THREADS);
        }
        long most =
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize() / bytesEach;
        if (entities > most) {
            throw refusal(option + " can be at most " + most + " in this machine's memory");
        }
    }

    /** Returns whether two options name one file, which need not exist yet. */
    protected static boolean isSameFile(@Nullable Path first, Path second) {
        return first != null
                && first.toAbsolutePath()
                        .normalize()
                        .equals(second.toAbsolutePath().normalize());
    }
}
