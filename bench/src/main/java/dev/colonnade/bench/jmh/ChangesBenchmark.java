package dev.colonnade.bench.jmh;

import dev.colonnade.bench.jmh.Bodies.Position;
import dev.colonnade.bench.jmh.Bodies.Velocity;
import dev.colonnade.core.Entity;
import dev.colonnade.core.Query;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Warmup;

/** One system over 1,000,000 entities of which 100 changed, with and without a {@code changed} term. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public class ChangesBenchmark {
    private static final int ENTITIES = 1_000_000;
    private static final int CHANGES = 100;

    public static class Reader extends Running {
        @Param({"false", "true"})
        boolean filtered;

        double sum;
        private final SplittableRandom random = new SplittableRandom(1);
        private long[] handles = new long[0];

        @Setup
        public void setUp() {
            start(ENTITIES, 1);
            handles = world.select(Query.all()).entities().stream()
                    .mapToLong(Entity::toLong)
                    .toArray();
            schedule.system("read")
                    .where(filtered ? Query.all().changed(Position.class) : Query.all())
                    .forEach(
                            Position.class,
                            Velocity.class,
                            (_, p, v, _) -> sum += p.x() * v.x() + p.y() * v.y() + p.z() * v.z());
        }

        @Setup(Level.Invocation)
        public void change() {
            for (int i = 0; i < CHANGES; i++) {
                world.set(Entity.fromLong(handles[random.nextInt(ENTITIES)]), new Position(i, i, i));
            }
        }
    }

    @Benchmark
    public double pass(Reader state) {
        state.frame();
        return state.sum;
    }
}
