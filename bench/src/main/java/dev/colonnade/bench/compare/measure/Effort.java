package dev.colonnade.bench.compare.measure;

import dev.colonnade.bench.compare.workload.Workload;
import java.time.Duration;
import java.util.List;

/** How long a cell of the table is warmed up, after {@link Settling}, and sampled. Every library gets the same. */
public record Effort(int forks, int warmUps, Duration warmUp, int samples, Duration sample, List<String> jvmFlags) {
    /** Returns the effort for a workload, in a quick run or a full one. */
    public static Effort of(Workload workload, boolean quick, List<String> jvmFlags) {
        if (workload.kind() == Workload.Kind.FOOTPRINT) {
            return new Effort(1, 0, Duration.ZERO, 1, Duration.ZERO, jvmFlags);
        }
        if (!quick) {
            return new Effort(2, 5, Duration.ofSeconds(1), 5, Duration.ofSeconds(1), jvmFlags);
        }
        // Only a collection is not settled: its first run compacts the heap.
        int warmUps = workload.kind() == Workload.Kind.PAUSE ? 1 : 0;
        return new Effort(1, warmUps, Duration.ofMillis(70), 3, Duration.ofMillis(70), jvmFlags);
    }
}
