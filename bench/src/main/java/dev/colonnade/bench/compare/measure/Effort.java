package dev.colonnade.bench.compare.measure;

import dev.colonnade.bench.compare.workload.Workload;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * How a cell of the table is sampled, after {@link Settling}. Every library gets the same.
 *
 * @param forks the most processes
 * @param patience the time after which no further process is started
 * @param samples the samples in each process
 * @param sample the least length of a sample, which is always one whole run or more
 */
public record Effort(int forks, Duration patience, int samples, Duration sample, List<String> jvmFlags) {
    /** One process's samples. */
    public interface Fork {
        double[] samples() throws IOException;
    }

    /** Returns the effort for a workload, in a quick run or a full one. */
    public static Effort of(Workload workload, boolean quick, List<String> jvmFlags) {
        return switch (workload.kind()) {
            case FOOTPRINT -> new Effort(1, Duration.ZERO, 1, Duration.ZERO, jvmFlags);
            case LAUNCH -> new Effort(quick ? 1 : 5, Duration.ofSeconds(15), 1, Duration.ZERO, jvmFlags);
            case STEADY, FRESH, PAUSE ->
                quick
                        ? new Effort(1, Duration.ZERO, 2, Duration.ofMillis(70), jvmFlags)
                        : new Effort(2, Duration.ofSeconds(8), 3, Duration.ofMillis(200), jvmFlags);
        };
    }

    /** Takes the forks one after another, and returns all their samples. */
    public double[] sampleForks(Fork fork) throws IOException {
        var all = DoubleStream.builder();
        long start = System.nanoTime();
        int taken = 0;
        do {
            Arrays.stream(fork.samples()).forEach(all);
        } while (++taken < forks && System.nanoTime() - start < patience.toNanos());
        return all.build().toArray();
    }
}
