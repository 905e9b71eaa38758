package dev.colonnade.bench.jmh;

import dev.colonnade.bench.jmh.Bodies.Position;
import dev.colonnade.core.Query;
import dev.colonnade.core.Selection;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Warmup;

/** Changes to a whole selection of 1,000,000. A score is one entity. */
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 20)
@Measurement(iterations = 30)
@OperationsPerInvocation(BatchBenchmark.ENTITIES)
@Fork(1)
public class BatchBenchmark {
    static final int ENTITIES = 1_000_000;

    record Chosen() {}

    public static class Crowd extends Running {
        @Setup
        public void setUp() {
            start(0, 1);
        }

        @Setup(Level.Iteration)
        public void refill() {
            world.clear();
            Bodies.spawn(world, ENTITIES);
        }

        Selection everyone() {
            return world.select(Query.all().with(Position.class));
        }
    }

    @Benchmark
    public void tag(Crowd state) {
        state.everyone().set(new Chosen());
    }

    @Benchmark
    public void despawn(Crowd state) {
        state.everyone().despawn();
    }
}
