package dev.colonnade.bench.jmh;

import dev.colonnade.scheduler.SystemBuilder;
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

/** One running order, given by priorities or by names. The systems do next to nothing, so only the schedule counts. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(2)
public class OrderBenchmark {
    private static final int GROUP_SIZE = 10;

    public static class Systems extends Running {
        @Param("200")
        int systems;

        @Param({"priorities", "names"})
        String order;

        long runs;

        /** The last to be registered runs first. By name, each group is a chain, and follows the next group. */
        @Setup
        public void setUp() {
            start(1, 1);
            for (int i = 0; i < systems; i++) {
                int group = i / GROUP_SIZE;
                SystemBuilder system =
                        schedule.system("system " + i).group("group " + group).run(_ -> runs++);
                if (order.equals("priorities")) {
                    system.priority(i);
                } else if (i % GROUP_SIZE > 0) {
                    system.before("system " + (i - 1));
                } else if (group > 0) {
                    schedule.groups().configure("group " + (group - 1)).after("group " + group);
                }
            }
        }
    }

    @Benchmark
    public void frame(Systems state) {
        state.frame();
    }

    @Benchmark
    public void replan(Systems state) {
        state.schedule.prioritize("system 0", 0);
        state.frame();
    }
}
