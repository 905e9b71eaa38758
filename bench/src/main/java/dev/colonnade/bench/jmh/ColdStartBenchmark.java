package dev.colonnade.bench.jmh;

import dev.colonnade.core.Component;
import dev.colonnade.core.World;
import dev.colonnade.scheduler.Simd;
import java.util.List;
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
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** What lifting costs a JVM that has just started. Nothing is warmed up, so each fork gives one sample. */
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 0)
@Fork(5)
public class ColdStartBenchmark {
    /** A schedule in which one system has been lifted and has run. */
    @State(Scope.Benchmark)
    public static class OneSystem {
        /** A validated type is turned away before its system's code is read, which gives the baseline. */
        @Param({"true", "false"})
        boolean lifted;

        Particles particles;

        @Setup
        public void build() {
            World world = World.create();
            if (!lifted) {
                world.define(Component.of(Particles.Velocity.class).validatedBy(_ -> List.of()));
            }
            particles = new Particles(world, 1, Simd.AUTO, true);
            particles.addMove();
            particles.frame();
        }

        @TearDown
        public void close() {
            particles.close();
        }
    }

    /** A full world whose system has never run. */
    @State(Scope.Benchmark)
    public static class NeverRun {
        @Param({"1000000", "10000000"})
        int entities;

        @Param({"AUTO", "OFF"})
        Simd simd;

        Particles particles;

        @Setup
        public void build() {
            particles = new Particles(entities, simd, true);
            particles.addMove();
        }

        @TearDown
        public void close() {
            particles.close();
        }
    }

    /** Adds a branching system and has it join the schedule, which reads its code and generates its loops. */
    @Benchmark
    @BenchmarkMode(Mode.SingleShotTime)
    @Measurement(iterations = 1)
    public void secondSystem(OneSystem state) {
        state.particles.addBounce();
        state.particles.schedule.initialize();
    }

    /** Times every frame from the first to well past the hand-over. The line {@code p1.00} is the slowest. */
    @Benchmark
    @BenchmarkMode(Mode.SampleTime)
    @Measurement(iterations = 1, time = 3)
    public void frames(NeverRun state) {
        state.particles.frame();
    }
}
