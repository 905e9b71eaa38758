package dev.colonnade.bench.jmh;

import dev.colonnade.core.World;
import dev.colonnade.scheduler.Schedule;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** One frame of each kind of {@link OrdinaryWork} on a million entities, beside the same on plain arrays. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 5, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
@State(Scope.Benchmark)
public class OrdinaryWorkBenchmark {
    private static final int ENTITIES = 1_000_000;

    @Param
    public OrdinaryWork work;

    /** The work as systems, on one thread with default settings. */
    @State(Scope.Benchmark)
    public static class Systems extends Running {
        @Setup
        public void build(OrdinaryWorkBenchmark benchmark) {
            world = World.create();
            schedule = Schedule.builder(world).threads(1).build();
            benchmark.work.onColonnade(schedule, ENTITIES);
            schedule.warmUp();
        }
    }

    /** The work as a loop over arrays. */
    @State(Scope.Benchmark)
    public static class Loop {
        Runnable frame;

        @Setup
        public void build(OrdinaryWorkBenchmark benchmark) {
            frame = benchmark.work.onArrays(ENTITIES).frame();
        }
    }

    @Benchmark
    public void arrays(Loop state) {
        state.frame.run();
    }

    @Benchmark
    public void colonnade(Systems state) {
        state.frame();
    }
}
