package dev.colonnade.bench.cli;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;

/** The most threads and entities that a simulation takes. */
public final class Limits {
    private static final int MOST_THREADS = 256;

    private Limits() {}

    /** Returns one thread per processor. */
    public static int defaultThreads() {
        return Math.min(Runtime.getRuntime().availableProcessors(), MOST_THREADS);
    }

    /** Refuses too many threads, or a count of entities, given by an option, that this machine's memory cannot hold. */
    public static void check(CommandSpec command, int threads, String option, int entities, long bytesEach) {
        if (threads > MOST_THREADS) {
            throw new ParameterException(command.commandLine(), "--threads can be at most " + MOST_THREADS);
        }
        long most =
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize() / bytesEach;
        if (entities > most) {
            throw new ParameterException(
                    command.commandLine(), option + " can be at most " + most + " in this machine's memory");
        }
    }
}
