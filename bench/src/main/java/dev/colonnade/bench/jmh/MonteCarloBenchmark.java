package dev.colonnade.bench.jmh;

import dev.colonnade.core.Component;
import dev.colonnade.core.DoubleField;
import dev.colonnade.core.Query;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Maths;
import dev.colonnade.scheduler.Schedule;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.random.RandomGenerator;
import java.util.random.RandomGeneratorFactory;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** A step of geometric Brownian motion on a million paths, and their aggregates. Times are per path, on one thread. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(MonteCarloBenchmark.PATHS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
@SuppressWarnings("NullAway.Init")
public class MonteCarloBenchmark {
    static final int PATHS = 1_000_000;

    private static final double DAY = 1.0 / 252;
    private static final double DRIFT = (0.05 - 0.2 * 0.2 / 2) * DAY;
    private static final double SPREAD = 0.2 * Math.sqrt(DAY);

    record Price(double value) {}

    enum Position {
        SHORT,
        FLAT,
        LONG
    }

    private static final DoubleField PRICE = Component.of(Price.class).doubleField("value");

    @State(Scope.Benchmark)
    public static class Paths {
        World world;
        Schedule schedule;

        @Setup
        public void populate() {
            world = World.create();
            var positions = List.of(Position.values());
            var random = world.newRandom("positions");
            for (int i = 0; i < PATHS; i++) {
                world.spawn(new Price(100), positions.get(random.nextInt(positions.size())));
            }
            schedule = Schedule.builder(world).threads(1).build();
        }

        @TearDown
        public void close() {
            world.close();
        }
    }

    @State(Scope.Benchmark)
    public static class Walk {
        /** The class whose {@code exp} the step calls. */
        @Param({"Math", "Maths"})
        String exp;

        Schedule schedule;

        @Setup
        public void addSystem(Paths paths) {
            schedule = paths.schedule;
            var walk = schedule.system("walk");
            if (exp.equals("Math")) {
                walk.update(
                        Price.class, (p, tick) -> new Price(p.value() * Math.exp(tick.randomGaussian(DRIFT, SPREAD))));
            } else {
                walk.update(
                        Price.class, (p, tick) -> new Price(p.value() * Maths.exp(tick.randomGaussian(DRIFT, SPREAD))));
            }
            schedule.warmUp();
        }
    }

    @State(Scope.Benchmark)
    public static class Generator {
        @Param({"Random", "SplittableRandom"})
        String algorithm;

        RandomGenerator random;

        @Setup
        public void create() {
            random = RandomGeneratorFactory.of(algorithm).create(1);
        }
    }

    @State(Scope.Benchmark)
    public static class Prices {
        final double[] values = new double[PATHS];

        @Setup
        public void fill() {
            Arrays.fill(values, 100);
        }
    }

    @Benchmark
    public void step(Walk walk) {
        walk.schedule.step(1);
    }

    @Benchmark
    public void stepPlainArray(Prices prices, Generator generator) {
        double[] values = prices.values;
        RandomGenerator random = generator.random;
        for (int i = 0; i < values.length; i++) {
            values[i] *= Math.exp(DRIFT + SPREAD * random.nextGaussian());
        }
    }

    @Benchmark
    public double sum(Paths paths) {
        return paths.world.select(Query.all()).sum(PRICE);
    }

    @Benchmark
    public double sumPlainArray(Prices prices) {
        double sum = 0;
        for (double value : prices.values) {
            sum += value;
        }
        return sum;
    }

    @Benchmark
    public double max(Paths paths) {
        return paths.world.select(Query.all()).max(PRICE);
    }

    @Benchmark
    public Map<Position, Integer> countBy(Paths paths) {
        return paths.world.select(Query.all()).countBy(Position.class);
    }
}
