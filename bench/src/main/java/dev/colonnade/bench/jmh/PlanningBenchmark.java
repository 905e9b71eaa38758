package dev.colonnade.bench.jmh;

import dev.colonnade.bench.jmh.Bodies.Position;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Warmup;

/** A frame that must be planned anew, of systems that all fit in one group. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public class PlanningBenchmark {
    public static class Systems extends Running {
        @Param({"200", "2000"})
        int systems;

        @Setup
        public void setUp() {
            start(1, 1);
            for (int i = 0; i < systems; i++) {
                schedule.system("system " + i).concurrent().forEach(Position.class, (_, _, _) -> {});
            }
        }
    }

    @Benchmark
    public void replan(Systems state) {
        state.schedule.prioritize("system 0", 0);
        state.frame();
    }
}
