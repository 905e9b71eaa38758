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
 * @param forks the number of new processes
 * @param samples the samples in each process
 * @param sample the least length of a sample, which is always one whole run or more
 */
public record Effort(int forks, int samples, Duration sample, List<String> jvmFlags) {
    /** A run that takes longer gets a single fork, whose samples already last several times as long as another cell's. */
    private static final Duration LONG_RUN = Duration.ofMillis(700);

    /** One process's samples. */
    public interface Fork {
        double[] samples() throws IOException;
    }

    /** Returns the effort for a workload, in a quick run or a full one. */
    public static Effort of(Workload workload, boolean quick, List<String> jvmFlags) {
        return switch (workload.kind()) {
            case FOOTPRINT -> new Effort(1, 1, Duration.ZERO, jvmFlags);
            case LAUNCH -> new Effort(quick ? 1 : 5, 1, Duration.ZERO, jvmFlags);
            case STEADY, FRESH, PAUSE ->
                quick
                        ? new Effort(1, 2, Duration.ofMillis(70), jvmFlags)
                        : new Effort(2, 4, Duration.ofMillis(200), jvmFlags);
        };
    }

    /** Takes the forks one after another, and returns all their samples. */
    public double[] sampleForks(Fork fork) throws IOException {
        var all = DoubleStream.builder();
        for (int taken = 0; taken < forks; taken++) {
            double[] nanos = fork.samples();
            Arrays.stream(nanos).forEach(all);
            if (samples > 1 && Arrays.stream(nanos).allMatch(run -> run > LONG_RUN.toNanos())) {
                break;
            }
        }
        return all.build().toArray();
    }
}
