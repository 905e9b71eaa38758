package dev.colonnade.bench.jmh;

import dev.colonnade.bench.compare.library.Colonnade;
import dev.colonnade.bench.compare.workload.Trial;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.AuxCounters;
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
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The first 300 frames of the comparison's game in a new JVM, on a million entities and one thread. JMH adds counters up
 * over forks, so for more samples run it again.
 */
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 0)
@Measurement(iterations = 1)
@Fork(1)
public class FirstFramesBenchmark {
    private static final int FRAMES = 300;

    /** A full world that has run no frame. */
    @State(Scope.Benchmark)
    public static class Game {
        @Param({"false", "true"})
        boolean warmUp;

        Trial trial;

        @Setup
        public void build() {
            trial = new Colonnade().game(1_000_000, 1);
            if (warmUp) {
                trial.warmUp();
            }
        }

        @TearDown
        public void close() {
            trial.close();
        }
    }

    /** What is reported beside the total. Frames count from 1. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Times {
        public double slowestMillis;
        public int slowestFrame;
        public double medianMillis;
    }

    @Benchmark
    public void frames(Game game, Times times) {
        double[] millis = new double[FRAMES];
        for (int frame = 0; frame < FRAMES; frame++) {
            long start = System.nanoTime();
            game.trial.run();
            millis[frame] = (System.nanoTime() - start) / 1e6;
            if (millis[frame] > times.slowestMillis) {
                times.slowestMillis = millis[frame];
                times.slowestFrame = frame + 1;
            }
        }
        Arrays.sort(millis);
        times.medianMillis = millis[FRAMES / 2];
    }
}
