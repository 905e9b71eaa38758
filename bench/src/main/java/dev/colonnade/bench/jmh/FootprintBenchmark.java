package dev.colonnade.bench.jmh;

import dev.colonnade.core.World;
import java.lang.management.ManagementFactory;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The memory that an entity takes beyond its fields. Only the two counters matter, not the time. */
@BenchmarkMode(Mode.SingleShotTime)
@Warmup(iterations = 1)
@Measurement(iterations = 1)
@Fork(1)
@State(Scope.Benchmark)
public class FootprintBenchmark {
    @Param({"1000000", "10000000"})
    int entities;

    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class PerEntity {
        public double offHeapBytes;
        public double heapBytes;
    }

    @Benchmark
    public void overhead(PerEntity counters) {
        long before = liveHeapBytes();
        try (World world = Bodies.world(entities)) {
            counters.heapBytes = (double) (liveHeapBytes() - before) / entities;
            counters.offHeapBytes = (double) world.stats().offHeapBytes() / entities - Bodies.FIELD_BYTES;
        }
    }

    private static long liveHeapBytes() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
