package dev.colonnade.bench.compare.measure;

import dev.colonnade.bench.compare.workload.Trial;
import dev.colonnade.bench.compare.workload.Workload;
import dev.colonnade.bench.compare.workload.Worlds;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** The JMH side of {@link JmhFork}: one method for each way of measuring. */
public class WorkloadBenchmark {
    /** The library and the workload. */
    @State(Scope.Benchmark)
    public static class Choice {
        @Param("")
        public String library;

        @Param("ITERATE_1M")
        public Workload workload;

        ForkedLibrary loaded;

        @Setup
        public void load() throws ReflectiveOperationException {
            loaded = Class.forName(library)
                    .asSubclass(ForkedLibrary.class)
                    .getConstructor()
                    .newInstance();
        }

        Trial prepare() {
            return loaded.prepare(workload, workload.entities());
        }
    }

    /** One world for the whole fork. */
    @State(Scope.Thread)
    public static class Kept {
        Trial trial;

        @Setup
        public void open(Choice choice) {
            trial = choice.prepare();
            if (choice.workload.kind() == Workload.Kind.STEADY) {
                trial.warmUp();
                Settling.repeatUntilCompiled(Duration.ofSeconds(8), trial::run);
            }
        }

        @TearDown
        public void close() {
            trial.close();
        }
    }

    /** A new world for every run. Runs take milliseconds, so the clock's own cost does not show. */
    @State(Scope.Thread)
    public static class Renewed {
        @Nullable
        Trial trial;

        @Setup
        public void settle(Choice choice) {
            boolean model = choice.workload.experiment().isPresent();
            if (model) {
                try (var first = choice.prepare()) {
                    first.warmUp();
                }
            }
            // Building worlds keeps the compiler busy long after the timed loop is done, hence the short limit.
            // A model's timed code is a whole frame, which needs as long as a steady workload's.
            Settling.repeatUntilCompiled(Duration.ofSeconds(model ? 8 : 2), () -> {
                try (var rehearsal = choice.prepare()) {
                    rehearsal.run();
                }
            });
        }

        @Setup(Level.Invocation)
        public void open(Choice choice) {
            // No run pays for collecting the world before it.
            System.gc();
            trial = choice.prepare();
        }

        @TearDown(Level.Invocation)
        public void close() {
            Objects.requireNonNull(trial).close();
            trial = null;
        }
    }

    /** The result of a footprint. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Growth {
        public long bytes;
    }

    @Benchmark
    public void steady(Kept world) {
        world.trial.run();
    }

    @Benchmark
    public void fresh(Renewed world) {
        Objects.requireNonNull(world.trial).run();
    }

    @Benchmark
    public void footprint(Choice choice, Growth growth) {
        int entities = choice.workload.entities();
        try (var swarm = ((Worlds) choice.loaded).swarm(entities)) {
            long before = liveHeapBytes();
            swarm.spawn(entities);
            // Some libraries build a query's list on its first use.
            swarm.move();
            growth.bytes = liveHeapBytes() - before + swarm.offHeapBytes();
        }
    }

    private static long liveHeapBytes() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
